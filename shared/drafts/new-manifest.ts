/** The one place where what officials edit becomes what is signed. Every default is settled here. */
import type { Definition } from '../election/definition.ts';
import { defaultQuorum, Manifest } from '../election/manifest.ts';
import { forTally } from '../format/schemes.ts';
import { CURRENT_VERSION } from '../format/version.ts';
import type { Refusal } from '../refusal.ts';
import { parse } from '../schema.ts';
import { DEFAULT_KEM, proposedTripWires, TRIP_WIRES_PER_BALLOT, tripWiresPerBallot } from '../tally/trip-wires/plan.ts';

type Facts = Pick<
  Manifest,
  'id' | 'createdAt' | 'closesAt' | 'authorities' | 'oneMachine' | 'sample' | 'clientRelease'
>;

/** What the installation and the roll add to a definition. */
export interface InstallationFacts extends Facts {
  readonly twoOfficials: boolean;
  readonly roll: { readonly voters: number; readonly addresses: number };
}

export const defaultDelivery = ({ voters, addresses }: InstallationFacts['roll']): 'print' | 'email' =>
  voters > 0 && addresses === 0 ? 'print' : 'email';

export function suiteSettings(
  { suite, quorum, kem, tripWires }: Pick<Definition, 'suite' | 'quorum' | 'kem' | 'tripWires'>,
  guardians: number,
  voters: number,
): Pick<Manifest, 'quorum' | 'kem' | 'tripWires' | 'tripWiresPerBallot'> {
  return forTally<ReturnType<typeof suiteSettings>>(
    { suite },
    {
      shuffle: { quorum: quorum ?? defaultQuorum(guardians) },
      'trip-wires': {
        quorum: quorum ?? guardians,
        kem: kem ?? DEFAULT_KEM,
        tripWires: tripWires ?? proposedTripWires(voters),
        tripWiresPerBallot: tripWires === undefined ? TRIP_WIRES_PER_BALLOT : tripWiresPerBallot(tripWires, voters),
      },
    },
  );
}

export function manifestOf(definition: Definition, circumstances: InstallationFacts): Manifest | Refusal {
  const { roll, ...facts } = circumstances;
  const { title, description, languages, suite, opensAt, timeZone, contests, styles, units } = definition;
  const { reportByUnit, minimumListSize, secondFactor, paper, keepStruckOff = true } = definition;
  const { delivery = defaultDelivery(roll) } = definition;
  const manifest: Manifest = {
    version: CURRENT_VERSION,
    ...facts,
    ...{ title, languages, suite, timeZone, contests, styles, units },
    ...{ reportByUnit, minimumListSize, keepStruckOff, delivery },
    ...(description && { description }),
    ...(opensAt && { opensAt }),
    ...(secondFactor && { secondFactor }),
    ...(paper && { paper }),
    ...suiteSettings(definition, facts.authorities.guardians.length, roll.voters),
  };
  return parse(Manifest, manifest, 'The election');
}
