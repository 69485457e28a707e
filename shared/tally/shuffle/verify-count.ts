/** From the signed box to the result. */
import { electoratesOf } from '../../board/electorate.ts';
import { withheldPartsOf } from '../../board/small-lists.ts';
import { isWithheld, phaseOf, type BoardState, type MixList } from '../../board/state.ts';
import { canonicalJson } from '../../canonical-json.ts';
import { checkRuling } from '../../contests/contest.ts';
import type { Ruling } from '../../contests/kind.ts';
import type { Manifest } from '../../election/manifest.ts';
import { checkPaperVotes } from '../../election/paper-votes.ts';
import { computeResult, isAbridged, type OpenedList, type Result } from '../../election/result.ts';
import { at } from '../../lists.ts';
import { isRefusal, refuse, type Refusal } from '../../refusal.ts';
import { mapLimited } from '../../tasks/runner.ts';
import { checkedBlobs, type RecordSource } from '../../verify/record.ts';
import { failed, type Blame, type Check } from '../../verify/report.ts';
import type { VerifyOptions } from '../../verify/verify-board.ts';
import { CountChecker } from './count-checker.ts';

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

/** Fails on a bad shuffle in a chain. One that was cut from its chain is checked too, to name its author. */
export async function verifyShuffles(
  lists: readonly MixList[],
  checker: CountChecker,
  options: VerifyOptions,
): Promise<Blame[]> {
  const all = lists.flatMap((list) => list.shuffles.map((link) => ({ list, link })));
  let done = 0;
  const checked = await mapLimited(all, options.runner.parallelism, async ({ list, link }) => {
    const refusal = await checker.checkShuffle(list, link);
    options.onProgress?.({ stage: 'shuffles', done: ++done, total: all.length });
    return { list, link, refusal };
  });
  // In the board's order, whichever check ended first: a shuffle of a broken list fails through no fault of its own.
  const blamed = checked.map(({ list, link, refusal }): Blame[] => {
    if (!refusal) {
      const message = `It complained of entry ${link.index}, a correct shuffle.`;
      return list.complaints.filter(({ about }) => about === link).map(({ author }) => ({ party: author, message }));
    }
    const message = `Entry ${link.index}: ${refusal.message}`;
    return list.chain.includes(link) && !isWithheld(list)
      ? failed('shuffle', link.author, message)
      : [{ party: link.author, message }];
  });
  const skipped = lists.flatMap(({ skipped, shuffles, number }) =>
    [...new Set(skipped)]
      .filter((party) => !shuffles.some(({ author }) => author === party))
      .map((party) => ({ party, message: `The server passed it over, as absent, in mixing list ${number}.` })),
  );
  return [...blamed.flat(), ...skipped];
}

export async function verifyDecryptions(
  lists: readonly MixList[],
  checker: CountChecker,
  options: VerifyOptions,
): Promise<Blame[]> {
  const all = lists.flatMap((list) => list.decryptions.map((decryption) => ({ list, decryption })));
  let done = 0;
  const blamed = await mapLimited(all, options.runner.parallelism, async ({ list, decryption }): Promise<Blame[]> => {
    const refusal = await checker.checkDecryption(list, decryption);
    options.onProgress?.({ stage: 'decryptions', done: ++done, total: all.length });
    return refusal ? [{ party: decryption.author, message: `Entry ${decryption.index}: ${refusal.message}` }] : [];
  });
  return blamed.flat();
}

/** The decrypted ballots of every list that is not withheld, or why one of them does not open. */
export async function openLists(
  lists: readonly MixList[],
  checker: CountChecker,
  parallelism: number,
): Promise<OpenedList[] | Refusal> {
  const opened = await mapLimited(
    lists.filter((list) => !isWithheld(list)),
    parallelism,
    async (list) => {
      const ballots = await checker.open(list);
      return isRefusal(ballots)
        ? ballots
        : { contest: list.contest, unit: list.unit, ...(list.pool && { pool: list.pool }), ballots };
    },
  );
  return opened.find(isRefusal) ?? opened.flatMap((list) => (isRefusal(list) ? [] : [list]));
}

/** The count of a suite with proofs of shuffle, up to the opened ballots. */
export async function verifyProvenCount(
  state: BoardState,
  source: RecordSource,
  options: VerifyOptions,
  { passed, blamed }: Findings,
): Promise<OpenedList[]> {
  if (state.keyComplaint) {
    const { author, accused, reason } = state.keyComplaint;
    blamed.push(
      { party: accused, message: `${author} accuses it: ${reason}` },
      { party: author, message: `It accuses ${accused}.` },
    );
  }
  const lists = state.lists ?? unfinished(state);
  const checker = new CountChecker(state, options.runner, checkedBlobs(source));
  blamed.push(...(await verifyShuffles(lists, checker, options)));
  blamed.push(...(await verifyDecryptions(lists, checker, options)));
  if (!state.result) unfinished(state);
  passed.push('record', 'shuffle', 'complete');
  const opened = await openLists(lists, checker, options.runner.parallelism);
  if (isRefusal(opened)) failed('decryption', 'server', opened.message);
  passed.push('decryption');
  return opened;
}

/** Whether officials may add this ruling to a result. */
export function checkNextRuling(
  manifest: Pick<Manifest, 'version' | 'contests' | 'paper'>,
  result: Result,
  ruling: Ruling,
): Refusal | undefined {
  const contest = manifest.contests.find(({ id }) => id === ruling.contest);
  const counted = result.contests.find((each) => each.contest === ruling.contest);
  if (!contest) return refuse('not-found', `There is no contest "${ruling.contest}".`);
  if (!counted) return refuse('conflict', `Contest "${ruling.contest}" is withheld, so there is nothing to rule on.`);
  return ruling.type === 'paper'
    ? checkPaperVotes(manifest, { ...counted, contest }, result.rulings, ruling)
    : checkRuling(contest, counted.combined ?? counted.total, ruling);
}

export function countLists(
  state: BoardState,
  lists: readonly OpenedList[],
  rulings: readonly Ruling[],
  unabridged = false,
): Result {
  return computeResult(state.manifest, {
    version: state.manifest.version,
    ballots: state.ballots.size,
    lists,
    withheld: withheldPartsOf(state),
    electorates: electoratesOf(state),
    rulings,
    unabridged,
  });
}

/** The result with every write-in, since a ruling may name one that is not listed. */
export function unabridged(state: BoardState, lists: readonly OpenedList[], result: Result): Result {
  return isAbridged(result) ? countLists(state, lists, result.rulings, true) : result;
}

function compareResults(counted: Result, published: Result): void {
  if (canonicalJson(counted) === canonicalJson(published)) return;
  const differing = counted.contests.find(
    (each, index) => canonicalJson(each) !== canonicalJson(published.contests[index] ?? null),
  );
  const place = differing ? `, in contest "${differing.contest}"` : '';
  failed('result', 'server', `A published result is not what the ballots give${place}.`);
}

/** Counts again, ruling by ruling, and compares with every result on the board. `published` is the last. */
export function verifyResult(state: BoardState, published: Result, lists: readonly OpenedList[]): Result {
  let result = countLists(state, lists, []);
  for (const [index, ruling] of published.rulings.entries()) {
    compareResults(result, at(state.earlierResults, index));
    const refusal = checkNextRuling(state.manifest, unabridged(state, lists, result), ruling);
    if (refusal) failed('result', 'server', `A ruling is not allowed. ${refusal.message}`);
    result = countLists(state, lists, [...result.rulings, ruling]);
  }
  compareResults(result, published);
  return result;
}
