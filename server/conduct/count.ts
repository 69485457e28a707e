/** The server's part in a count. How the ballots come to be opened depends on the suite; what follows does not. */
import { resultPosting } from '@tabella/shared/board/result-steps';
import type { BoardState } from '@tabella/shared/board/state';
import { canonicalJson } from '@tabella/shared/canonical-json';
import type { Ruling } from '@tabella/shared/contests/kind';
import type { OpenedList, Result } from '@tabella/shared/election/result';
import { accepted, fail } from '@tabella/shared/refusal';
import type { Runner } from '@tabella/shared/tasks/runner';
import { checkNextRuling, countLists } from '@tabella/shared/verify/verify-count';
import type { Jobs } from '@tabella/service/queues';
import type { HostedElection } from '../hosted-election.ts';

export abstract class Count {
  readonly state: BoardState;
  protected readonly hosted: HostedElection;
  protected readonly runner: Runner;

  constructor(hosted: HostedElection, runner: Runner) {
    this.state = hosted.board.state;
    this.hosted = hosted;
    this.runner = runner;
  }

  /** Starts what is due between the close and the result. `timePassed` asks for a look even without a new entry. */
  abstract moveOn(jobs: Jobs, timePassed: boolean): void;

  abstract openedLists(): Promise<OpenedList[]>;

  async publishResult(): Promise<void> {
    await this.#post(countLists(this.state, await this.openedLists(), []), (state) => !state.result);
  }

  /** A crash between the blob and the entry leaves a blob that nothing names, and the result is counted again. */
  async #post(result: Result, isDue: (state: BoardState) => boolean): Promise<void> {
    const { board } = this.hosted;
    const { draft, blob } = resultPosting(this.state.manifest, result);
    if (blob) await board.keepBlob(blob);
    await board.post((state) => (isDue(state) ? draft : undefined));
  }

  async rule(ruling: Ruling): Promise<void> {
    const result = this.state.result ?? fail('out-of-turn', 'There is no result yet.');
    const isSame = (made: Ruling): boolean => canonicalJson(made) === canonicalJson(ruling);
    // A retry changes nothing. A lot stands for good, but any other ruling may have been overturned since.
    if ((ruling.type === 'lot' ? result.rulings : result.rulings.slice(-1)).some(isSame)) return;
    accepted(checkNextRuling(this.state.manifest, result, ruling));
    // Counted outside the board's lock. If another ruling lands meanwhile, the fold refuses this one.
    const ruled = countLists(this.state, await this.openedLists(), [...result.rulings, ruling]);
    await this.#post(ruled, (state) => canonicalJson(state.result?.rulings ?? null) !== canonicalJson(ruled.rulings));
  }
}
