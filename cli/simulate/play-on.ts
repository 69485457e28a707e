/** Puts a scenario, its fault and its guardians' laptops on a running installation. */
import { guardianId } from '@tabella/shared/election/manifest';
import { MAX_GUARDIANS } from '@tabella/shared/election/definition';
import { range } from '@tabella/shared/lists';
import type { Runner } from '@tabella/shared/protocol/tasks';
import type { FaultSite, SimulatedFault } from './faults/stage.ts';
import { newLaptop } from './laptop.ts';
import { playElection, type Play, type Played } from './play.ts';
import type { Scenario } from './run-election.ts';
import type { Laptop } from './visiting-guardian.ts';

const USUAL_QUORUM = 2;

/** One more than the count needs. `urlFor` gives the address at which a guardian reaches the server. */
export function laptopsFor(
  { guardiansAway, definition: { quorum = USUAL_QUORUM } }: Scenario,
  runner: Runner,
  urlFor: (guardian: string) => string,
): Laptop[] | undefined {
  if (!guardiansAway) return undefined;
  return range(Math.min(quorum + 1, MAX_GUARDIANS), 1).map((number) => newLaptop(urlFor(guardianId(number)), runner));
}

export function playWithFault(fault: SimulatedFault, site: FaultSite, runner: Runner, play: Play): Promise<Played> {
  const { installation, network } = site;
  const { scenario, record } = play;
  const laptops = laptopsFor(scenario, runner, (guardian) => network.via(guardian, 'server', installation.url));
  if ('instead' in fault) {
    const instead = () => fault.instead({ ...site, scenario, runner, laptops: laptops ?? [], record });
    return playElection(installation, { ...play, instead });
  }
  const plot: Play['plot'] = (office, guardians) => fault.begin({ ...site, office, guardians });
  return playElection(installation, { ...play, laptops, plot });
}
