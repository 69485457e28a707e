/** Plays one election to its end, whatever that is, and judges it by its record as a stranger would. */
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extract } from 'tar';
import { readAllHeld } from '../verify/held.ts';
import { verifyAt, type VerifiedAt } from '../verify/verify-at.ts';
import type { Halt, VoterAlarm, Plot } from './faults/stage.ts';
import type { IntendedVotes } from './intent.ts';
import type { SimulatedOfficial, ServerAccess } from './official.ts';
import type { ShowProgress } from './progress-bar.ts';
import { castAllVotes, runCount, downloadRecord, prepareElection, type Scenario } from './run-election.ts';

export interface Play {
  readonly scenario: Scenario;
  readonly show: ShowProgress;
  /** An empty folder for the record. Evidence goes into a folder within it. */
  readonly record: string;
  readonly plot?: ((office: SimulatedOfficial) => Promise<Plot>) | undefined;
}

export interface Played {
  readonly record: string;
  readonly intent: IntendedVotes;
  /** The guardians that voters' devices named. */
  readonly named: ReadonlySet<string>;
  readonly objections: readonly VoterAlarm[];
  /** Files to check the record against. */
  readonly evidence: readonly string[];
}

export interface Judged extends Played {
  readonly verified: VerifiedAt;
}

async function closeHonestly(server: ServerAccess, office: SimulatedOfficial, { show, record }: Play): Promise<Halt> {
  await runCount(office, show);
  const archive = join(record, 'record.tar');
  await downloadRecord(server.url, office.id, archive);
  await extract({ file: archive, cwd: record, preserveOwner: false });
  await rm(archive);
  return { objections: [], evidence: {} };
}

export async function playElection(server: ServerAccess, play: Play): Promise<Played> {
  const { scenario, show, record } = play;
  let plot: Plot = {};
  const office = await prepareElection(server, scenario, {
    show,
    afterCeremony: async (created) => void (plot = (await play.plot?.(created)) ?? plot),
  });
  const { intent, named } = await castAllVotes(server, office, scenario, show, plot.vote);
  await mkdir(record, { recursive: true });
  const halt = await (plot.close?.(record) ?? closeHonestly(server, office, play));

  const evidence: string[] = [];
  for (const [name, text] of Object.entries(halt.evidence)) {
    await mkdir(join(record, 'evidence'), { recursive: true });
    await writeFile(join(record, 'evidence', name), text);
    evidence.push(join(record, 'evidence', name));
  }
  return { record, intent, named, evidence, objections: [...(plot.objections ?? []), ...halt.objections] };
}

export async function judge(played: Played, show: ShowProgress): Promise<Judged> {
  const verified = await verifyAt(played.record, {
    against: await readAllHeld(played.evidence),
    onProgress: ({ stage, done, total }) => show(`Verifying ${stage}`, done, total),
  });
  return { ...played, verified };
}
