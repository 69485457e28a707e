/** Counts one election's opened ballots, posts the result, and posts it again after each ruling. */
import { resultPosting } from '@tabella/shared/board/result-steps';
import type { BoardState } from '@tabella/shared/board/state';
import { canonicalJson } from '@tabella/shared/canonical-json';
import type { Ruling } from '@tabella/shared/contests/common/ruling';
import { MAX_RESULT_BYTES } from '@tabella/shared/drafts/result-size';
import { decisiveRulings } from '@tabella/shared/election/decisive-rulings';
import { nextPaperRuling, respelt } from '@tabella/shared/election/paper-votes';
import { countedContests, type OpenedList, type Result } from '@tabella/shared/election/result';
import { localiser } from '@tabella/shared/exports/names';
import { describeEffect } from '@tabella/shared/exports/result-summary';
import { present } from '@tabella/shared/lists';
import type { Jobs } from '@tabella/shared/party/jobs';
import { accepted, fail } from '@tabella/shared/refusal';
import { checkNextRuling, countLists, unabridged } from '@tabella/shared/verify/verify-result';
import type { Board } from '../board/board.ts';
import type { TallyCoordinator, TallyParts } from './scheme.ts';
import { tallySchemeOf } from './schemes.ts';

export class Tallier {
  readonly state: BoardState;
  readonly #board: Board;
  readonly #coordinator: TallyCoordinator;
  #unabridged: { of: Result; whole: Result } | undefined;

  constructor(parts: TallyParts) {
    this.state = parts.board.state;
    this.#board = parts.board;
    this.#coordinator = tallySchemeOf(this.state.manifest).coordinator(parts);
  }

  /** Starts what is due between the close and the result. `timePassed` asks for a look even without a new entry. */
  moveOn(jobs: Jobs, timePassed: boolean): void {
    if (this.#coordinator.isComplete()) jobs.start('result', () => this.#postFirstResult());
    else this.#coordinator.moveOn(jobs, timePassed);
  }

  openedLists(): Promise<OpenedList[]> {
    return this.#coordinator.openedLists();
  }

  async #postFirstResult(): Promise<void> {
    await this.#post(countLists(this.state, await this.openedLists(), []), (state) => !state.result);
  }

  /** A crash between the blob and the entry leaves a blob that nothing names, and the result is counted again. */
  async #post(result: Result, isDue: (state: BoardState) => boolean): Promise<void> {
    const { draft, blob } = resultPosting(this.state.manifest, result);
    // Ballots alone stay within half of this, so only rulings can be refused.
    if (blob && blob.length > 2 * MAX_RESULT_BYTES) fail('too-large', 'The result would be too large to publish.');
    if (blob) await this.#board.keepBlob(blob);
    await this.#board.post((state) => (isDue(state) ? draft : undefined));
  }

  get #result(): Result {
    return this.state.result ?? fail('out-of-turn', 'There is no result yet.');
  }

  /** The result with every write-in. */
  async unabridged(result = this.#result): Promise<Result> {
    if (this.#unabridged?.of !== result)
      this.#unabridged = { of: result, whole: unabridged(this.state, await this.openedLists(), result) };
    return this.#unabridged.whole;
  }

  async #ruled(result: Result, ruling: Ruling): Promise<Result> {
    if (this.state.publishedAt) fail('out-of-turn', 'The result has been published, and is final.');
    accepted(checkNextRuling(this.state.manifest, await this.unabridged(result), ruling));
    return countLists(this.state, await this.openedLists(), [...result.rulings, ruling]);
  }

  /** `replaces` is the number of the ruling that paper totals overwrite. A retry changes nothing. */
  async rule(asked: Ruling, replaces?: number): Promise<void> {
    const result = this.#result;
    const ruling = asked.type === 'paper' ? accepted(nextPaperRuling(result.rulings, asked, replaces)) : asked;
    if (!ruling) return;
    const isSame = (made: Ruling): boolean => canonicalJson(made) === canonicalJson(ruling);
    // A lot stands for good, but any other ruling may have been overturned since.
    if ((ruling.type === 'lot' ? result.rulings : result.rulings.slice(-1)).some(isSame)) return;
    // Counted outside the board's lock. If another ruling lands meanwhile, the fold refuses this one.
    const ruled = await this.#ruled(result, ruling);
    await this.#post(ruled, (state) => canonicalJson(state.result?.rulings ?? null) !== canonicalJson(ruled.rulings));
  }

  /** How the ruling would change the outcome, in words. */
  async effectOf(asked: Ruling): Promise<string | null> {
    const [result, earlierResults] = [this.#result, [...this.state.earlierResults, this.#result]];
    const ruled = await this.#ruled(result, asked.type === 'paper' ? respelt(result.rulings, asked) : asked);
    const change = decisiveRulings({ earlierResults, result: ruled }).at(-1);
    if (change?.ruling !== result.rulings.length) return null;
    const { manifest } = this.state;
    const counted = countedContests(manifest, await this.unabridged(result));
    const { contest, total } = present(
      counted.find((each) => each.contest.id === asked.contest),
      'the contest',
    );
    return describeEffect(contest, total, change, localiser(manifest, 'en'));
  }
}
