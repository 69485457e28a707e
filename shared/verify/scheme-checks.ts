/** What each scheme gives the verifier. */
import type { Checkpoint } from '../board/checkpoint.ts';
import type { BoardedBallot, Entry } from '../board/entries.ts';
import { phaseOf, type BoardState } from '../board/state.ts';
import type { Backend } from '../crypto/backend.ts';
import type { Verdicts } from '../election/card-checks.ts';
import type { Manifest } from '../election/manifest.ts';
import type { OpenedList, Result } from '../election/result.ts';
import type { Risk } from '../exports/risk.ts';
import type { SpillStore } from '../tasks/spill.ts';
import type { RecordSource } from './record.ts';
import type { Remark } from './remarks.ts';
import { failed, type Blame, type Check, type Progress } from './report.ts';

/** What a verification has established so far. */
export interface Findings {
  readonly passed: Check[];
  readonly blamed: Blame[];
}

const UNFINISHED = {
  ceremony: 'The key ceremony is not complete.',
  stopped: 'The key ceremony was stopped.',
  ready: 'Voting has not opened.',
  open: 'Voting is still open.',
  closed: 'Too few have signed the box.',
  counting: 'The ballots are still being mixed or decrypted.',
  finished: '',
} as const;

export function unfinished(state: BoardState, more = ''): never {
  return failed('complete', null, `There is no result. ${UNFINISHED[phaseOf(state)]}${more}`);
}

export interface VerifyOptions<Runner> {
  readonly backend: Backend;
  readonly runner: Runner;
  /** For sorting long lists. Without one, that is done in memory. */
  readonly spill?: SpillStore;
  readonly onProgress?: (progress: Progress) => void;
}

export interface CastingChecks<Runner> {
  /** Of ballots that have been folded, which has left only those of this scheme. */
  checkBallots(state: BoardState, ballots: readonly BoardedBallot[], runner: Runner): Promise<Verdicts>;
  /** On how cards are delivered. */
  remarksOnDelivery(manifest: Manifest): Remark[];
  remarksOnBallots(state: BoardState): Remark[];
  /** On who has cosigned the record's. */
  remarksOnCheckpoint(manifest: Manifest, checkpoint: Checkpoint): Remark[];
  remarksOnPlaintexts(state: BoardState, lists: readonly OpenedList[]): Remark[];
  /** How many ballots gave way to a later one, where they can. */
  supersededIn?(state: BoardState): number;
}

export interface TallyChecks<Runner> {
  /** After each entry is folded. */
  checkEntry?(state: BoardState, entry: Entry, runner: Runner): Promise<void>;
  /** From the signed box to the opened ballots. */
  verifyCount(
    state: BoardState,
    source: RecordSource,
    options: VerifyOptions<Runner>,
    findings: Findings,
  ): Promise<OpenedList[]>;
  remarksOnKeys?(state: BoardState): Remark[];
  remarksOnLists?(state: BoardState): Remark[];
  /** Only where a changed ballot can go unnoticed. */
  risks?(state: BoardState, result: Result): Risk[];
}

export interface SchemeChecks<Runner> {
  readonly casting: CastingChecks<Runner>;
  readonly tally: TallyChecks<Runner>;
}
