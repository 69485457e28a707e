/** From the opened ballots to the result. */
import { electoratesOf } from '../board/electorate.ts';
import { withheldPartsOf } from '../board/small-lists.ts';
import type { BoardState } from '../board/state.ts';
import { canonicalJson } from '../canonical-json.ts';
import { checkRuling } from '../contests/check-ruling.ts';
import type { Ruling } from '../contests/common/ruling.ts';
import type { Manifest } from '../election/manifest.ts';
import { checkPaperVotes } from '../election/paper-votes.ts';
import { computeResult, isAbridged, type OpenedList, type Result } from '../election/result.ts';
import { at } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { failed } from './report.ts';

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
