/** A whole post-quantum election through the real services, for the most memory that each process takes. */
import { join } from 'node:path';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { castAllVotes, countVotes, downloadRecord } from '../simulate/run-election.ts';
import { prefixed, type Benchmark, type Figures } from './benchmark.ts';
import { timeVerifier } from './count.ts';
import { peakMegabytes, withRig, type Rig } from './rig.ts';

async function measure({ installation, office, scenario, show, folder }: Rig): Promise<Figures> {
  const { intent } = await castAllVotes(installation, office, scenario, show);
  const began = performance.now();
  const result = await countVotes(office, show);
  const seconds = (performance.now() - began) / 1000;
  if (!intent.gives(result)) fail('conflict', 'The result is not what the voters meant.');

  const record = join(folder, 'record.tar');
  await downloadRecord(installation.url, office.id, record);
  const peaks = installation.processes.map(({ name, pid }): [string, number] => [
    `${name}-peak-mb`,
    peakMegabytes(present(pid, `a running ${name}`)),
  ]);
  await installation.stop();
  return { 'count-seconds': seconds, ...Object.fromEntries(peaks), ...prefixed('verify', await timeVerifier(record)) };
}

const BALLOTS = { full: 100_000, quick: 5 };

/** Each of two auditors lays as many trip wires as there are ballots. */
export const benchOnionElection: Benchmark = async ({ quick, ballots = BALLOTS[quick ? 'quick' : 'full'] }) => {
  const figures = await withRig(ballots, measure, { suite: 'post-quantum', tripWires: ballots });
  return prefixed('onion-election', { ballots, ...figures });
};
