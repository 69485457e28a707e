import type { Checkpoint } from '../board/checkpoint.ts';
import { onionStatusOf } from '../board/onion-status.ts';
import type { BoardState } from '../board/state.ts';
import type { Manifest } from '../election/manifest.ts';
import type { OpenedList, Result } from '../election/result.ts';
import { methodOf, type ByMethod } from '../election/suite.ts';
import { risksOf } from '../onion-count/risks.ts';
import { RefusedError } from '../refusal.ts';
import type { RecordSource } from './record.ts';
import { checksOf, Failed, type Blame, type Check, type Failure, type Verification } from './report.ts';
import { verifyEntries, verifyLog, type VerifyOptions } from './verify-board.ts';
import { unfinished, verifyProvenCount, verifyResult } from './verify-count.ts';
import { verifyOnionCount } from './verify-onions.ts';

export interface VerifiedRecord {
  readonly report: Verification;
  readonly manifest: Manifest | undefined;
  /** The checks that ran to their end without a failure. */
  readonly passed: readonly Check[];
  /** The decrypted ballots, if every check passed. */
  readonly lists: readonly OpenedList[];
}

const ENTRY_CHECKS: readonly Check[] = [
  'entry-format',
  'entry-signature',
  'entry-order',
  'card',
  'ballot-form',
  'ballot-signature',
  'ballot-proof',
  'ballot-locks',
  'ballot-confirmation',
];

const COUNTS: ByMethod<typeof verifyProvenCount> = {
  'return-codes': verifyProvenCount,
  'trip-wires': verifyOnionCount,
};

function warningsAbout(state: BoardState, checkpoint: Checkpoint): string[] {
  const { manifest, closed } = state;
  const small = [...(state.lists ?? state.onions?.lists ?? [])].filter((list) => list.small).length;
  const warnings = [
    manifest.sample && 'This is a sample election: anyone could take its cards.',
    manifest.oneMachine && 'All parties ran on one machine, whose owner held every role.',
    closed &&
      !state.registrarClosed &&
      'Eligibility is unproven: the registrar did not end its entries, so one could be missing.',
    closed && closed.at < state.closesAt && `Voting closed early, at ${closed.at} instead of ${state.closesAt}.`,
    small > 0 && `${small} of the lists had fewer than ${manifest.minimumListSize} ballots, which hides a vote poorly.`,
    state.result?.contests.some(({ combined }) => combined) &&
      'Officials added totals of paper ballots. The sums were checked, but no proof covers those totals.',
    checkpoint.cosigners.length < manifest.quorum &&
      `The last checkpoint has ${checkpoint.cosigners.length} guardians' cosignatures, fewer than a quorum.`,
  ];
  return warnings.filter((warning) => typeof warning === 'string');
}

function failuresOf(error: unknown): readonly Failure[] {
  if (error instanceof Failed) return error.failures;
  if (error instanceof RefusedError) return [{ check: 'record', party: null, message: error.message }];
  throw error;
}

/** Checks every link from the cards to the result, and recomputes the result. It needs nothing but the record. */
export async function verifyRecord(source: RecordSource, options: VerifyOptions): Promise<VerifiedRecord> {
  const found: { state?: BoardState; result?: Result; lists: OpenedList[] } = { lists: [] };
  const blamed: Blame[] = [];
  const warnings: string[] = [];
  const passed: Check[] = [];

  async function verify(): Promise<void> {
    const { state, checkpoint, signed } = await verifyLog(source, options.backend);
    found.state = state;
    passed.push('checkpoint');
    await verifyEntries(signed, state, checkpoint.size, options);
    passed.push(...ENTRY_CHECKS);
    if (state.election) passed.push('ceremony', 'keys');
    warnings.push(...warningsAbout(state, checkpoint));
    if (state.closed && !state.closed.byOfficial && state.closed.at < state.closesAt)
      blamed.push({ party: 'server', message: 'It closed voting before the time, and says that no official asked.' });
    const opened = await COUNTS[methodOf(state.manifest)](state, source, options, { passed, blamed });
    found.result = verifyResult(state, state.result ?? unfinished(state), opened);
    passed.push('result');
    found.lists = opened;
  }

  const failures = await verify().then(() => [], failuresOf);
  const { state, result, lists } = found;
  const report: Verification = {
    ok: failures.length === 0,
    fingerprint: state?.election?.fingerprint ?? null,
    ballots: state?.ballots.size ?? 0,
    cards: state?.cardCounts ?? { live: 0, revoked: 0, void: 0 },
    failures,
    blamed,
    warnings,
    result: result ?? null,
    risks: state && result ? risksOf(state.manifest, result, onionStatusOf(state)?.lists ?? []) : [],
  };
  const own = state ? checksOf(state.manifest) : [];
  return { report, manifest: state?.manifest, passed: passed.filter((check) => own.includes(check)), lists };
}
