/** Plays one election to its end, whatever that is, and judges it by its record as a stranger would. */
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extract } from 'tar';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { readAllHeld } from '../verify/held.ts';
import { verifyAt, type VerifiedAt } from '../verify/verify-at.ts';
import type { Halt, VoterAlarm, Plot } from './faults/stage.ts';
import { IntendedVotes } from './intent.ts';
import type { InvitedGuardians } from './invited-guardians.ts';
import type { SimulatedOfficial, ServerAccess } from './official.ts';
import { addPaperVotes, type PaperVote } from './paper-votes.ts';
import type { ShowProgress } from './progress-bar.ts';
import { castAllVotes, runCount, downloadRecord, prepareElection, type Scenario } from './run-election.ts';
import type { Laptop } from './visiting-guardian.ts';

export interface Play {
  readonly scenario: Scenario;
  readonly show: ShowProgress;
  /** An empty folder for the record. Evidence goes into a folder within it. */
  readonly record: string;
  /** One for each guardian, if those are away during the vote. */
  readonly laptops?: readonly Laptop[] | undefined;
  readonly plot?: ((office: SimulatedOfficial, guardians?: InvitedGuardians) => Promise<Plot>) | undefined;
  /** In place of the whole election, for a fault that never lets it open. It writes the record. */
  readonly instead?: (() => Promise<Halt>) | undefined;
}

export interface Played {
  readonly record: string;
  readonly roll: Scenario['roll'];
  readonly intent: IntendedVotes;
  /** The guardians that voters' devices named. */
  readonly named: ReadonlySet<string>;
  readonly objections: readonly VoterAlarm[];
  /** How many visits the count took, if the guardians were away. */
  readonly visits: number | null;
  /** Files to check the record against. */
  readonly evidence: readonly string[];
}

export interface Judged extends Played {
  readonly verified: VerifiedAt;
}

async function closeHonestly(
  server: ServerAccess,
  office: SimulatedOfficial,
  { show, record }: Play,
  paper: readonly PaperVote[],
  guardians?: InvitedGuardians,
): Promise<Halt> {
  if (await runCount(office, show, guardians)) await addPaperVotes(office, paper);
  const archive = join(record, 'record.tar');
  await downloadRecord(server.url, office.id, archive);
  await extract({ file: archive, cwd: record, preserveOwner: false });
  await rm(archive);
  return { objections: [], evidence: {} };
}

type Outcome = Halt & Pick<Played, 'intent' | 'named' | 'visits'>;

async function holdElection(server: ServerAccess, play: Play): Promise<Outcome> {
  const { scenario, show, record, laptops, instead } = play;
  if (instead)
    return { ...(await instead()), intent: new IntendedVotes(scenario.definition), named: new Set(), visits: null };
  let plot: Plot = {};
  let guardians: InvitedGuardians | undefined;
  const office = await prepareElection(server, scenario, {
    show,
    laptops,
    async afterCeremony(created, invited) {
      guardians = invited;
      plot = (await play.plot?.(created, invited)) ?? plot;
    },
  });
  const votes = await castAllVotes(server, office, scenario, show, plot.vote);
  await mkdir(record, { recursive: true });
  const { objections, evidence } = await (plot.close?.(record) ??
    closeHonestly(server, office, play, votes.intent.paper, guardians));
  const visits = guardians?.countVisits.length ?? null;
  return { ...votes, visits, evidence, objections: [...(plot.objections ?? []), ...objections] };
}

export async function playElection(server: ServerAccess, play: Play): Promise<Played> {
  const { record } = play;
  const outcome = await holdElection(server, play);
  const evidence: string[] = [];
  for (const [name, text] of Object.entries(outcome.evidence)) {
    await mkdir(join(record, 'evidence'), { recursive: true });
    await writeFile(join(record, 'evidence', name), text);
    evidence.push(join(record, 'evidence', name));
  }
  return { ...outcome, record, evidence, roll: play.scenario.roll };
}

export async function judge(played: Played, show: ShowProgress, runner?: Runner): Promise<Judged> {
  const verified = await verifyAt(played.record, {
    ...(runner && { runner }),
    against: await readAllHeld(played.evidence),
    onProgress: ({ stage, done, total }) => show(`Verifying ${stage}`, done, total),
  });
  return { ...played, verified };
}
