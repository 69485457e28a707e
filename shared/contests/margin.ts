/** How many ballots a cheat would have to change, or spoil, before a contest could come out otherwise. */
import { sum } from '../count/exact.ts';
import type { Stage } from '../count/stages.ts';
import { at } from '../lists.ts';
import { candidatesOf, type Contest, type ContestResult } from './contest.ts';
import { listMargin } from './list-margin.ts';
import type { List } from './list.ts';
import type { Ranked } from './ranked.ts';
import { stvMargin } from './stv-margin.ts';

type ResultOf<Kind> = Extract<ContestResult, { kind: Kind }>;
type Totals = readonly { readonly candidate: string; readonly votes: number }[];

/** One changed ballot takes up to `weight` from one side, and gives as much to the other. A tie counts as a change. */
const toClose = (gap: number, weight = 1): number => Math.ceil(gap / (2 * weight));

/** A rival without any vote is always there: a write-in, or a seat left empty. */
function ofTotals(totals: Totals, winners: readonly string[], weight: number): number {
  const elected = new Set(winners);
  const weakest = totals.reduce(
    (least, row) => (elected.has(row.candidate) ? Math.min(least, row.votes) : least),
    Infinity,
  );
  const rival = totals.reduce((most, row) => (elected.has(row.candidate) ? most : Math.max(most, row.votes)), 0);
  return toClose(weakest - rival, weight);
}

/** Of all pairs of a winner and a loser, by their places in the contest. */
function closestPair(
  contest: Contest,
  winners: readonly string[],
  gap: (winner: number, loser: number) => number,
): number {
  const ids = candidatesOf(contest).map(({ id }) => id);
  const losers = [...ids.keys()].filter((place) => !winners.includes(at(ids, place)));
  const gaps = winners.flatMap((winner) => losers.map((loser) => gap(ids.indexOf(winner), loser)));
  return gaps.reduce((least, each) => Math.min(least, each), gaps[0] ?? 1);
}

/** The winner stays if every exclusion so far stands, and it keeps its majority at some stage. */
function ofRunoff(ids: readonly string[], stages: readonly Stage[], winner: number): number {
  const gone = new Set<string>();
  let [exclusions, best] = [Infinity, 1];
  for (const [index, stage] of stages.entries()) {
    const votes = stage.votes.map(Number);
    best = Math.max(best, Math.min(exclusions, toClose(2 * at(votes, winner) - sum(votes))));
    const leaving = stages[index + 1]?.from ?? [];
    for (const id of leaving) gone.add(id);
    const together = sum(leaving.map((id) => at(votes, ids.indexOf(id))));
    exclusions = Math.min(
      exclusions,
      toClose(Math.min(...votes.filter((_, place) => !gone.has(at(ids, place)))) - together),
    );
  }
  return best;
}

function headToHead(contest: Contest, winners: readonly string[], pairwise: readonly (readonly number[])[]): number {
  return closestPair(contest, winners, (one, other) =>
    toClose(at(at(pairwise, one), other) - at(at(pairwise, other), one)),
  );
}

function ofRanked(contest: Ranked, result: ResultOf<'ranked'>): number {
  const { method, winners, stages, pairwise } = result;
  if (pairwise) return headToHead(contest, winners, pairwise);
  const ids = candidatesOf(contest).map(({ id }) => id);
  return method === 'irv' ? ofRunoff(ids, stages, ids.indexOf(at(winners, 0))) : stvMargin(contest, result);
}

/** A winner stays ahead while there is a grade that a majority gives it, or a better one, and does not give the loser. */
function ofGrades(contest: Contest, { winners, candidates, turnout }: ResultOf<'majority-judgment'>): number {
  const lead = (place: number, grade: number): number =>
    2 * sum(at(candidates, place).grades.slice(0, grade + 1)) - turnout.valid;
  return closestPair(contest, winners, (winner, loser) =>
    Math.max(
      ...at(candidates, winner).grades.map((_, grade) =>
        Math.min(toClose(lead(winner, grade)), toClose(1 - lead(loser, grade))),
      ),
    ),
  );
}

function ofScores(
  contest: Contest,
  { candidates, winners, runOff, pairwise }: Extract<ContestResult, { runOff: unknown }>,
): number {
  const totals = candidates.map(({ candidate, total }) => ({ candidate, votes: total }));
  const weight = 'maxScore' in contest ? contest.maxScore : 1;
  if (!runOff || !pairwise) return ofTotals(totals, winners, weight);
  const finalists = runOff.finalists.map(({ candidate }) => candidate);
  const gap = Math.abs(at(runOff.finalists, 0).votes - at(runOff.finalists, 1).votes);
  const sameRunOff = Math.min(ofTotals(totals, finalists, weight), toClose(gap));
  const withoutRunnerUp = totals.filter(
    ({ candidate }) => winners.includes(candidate) || !finalists.includes(candidate),
  );
  const anyRunOff = Math.min(ofTotals(withoutRunnerUp, winners, weight), headToHead(contest, winners, pairwise));
  return Math.max(sameRunOff, anyRunOff);
}

function leastChanges(contest: Contest, result: ContestResult): number {
  if (result.kind === 'referendum') {
    const { yes, yesNeeded } = result;
    return yes >= yesNeeded ? yes - yesNeeded + 1 : yesNeeded - yes;
  }
  if (result.kind === 'list') return listMargin(contest as List, result);
  // One vote could fill an empty seat, or settle a tie.
  if (result.winners.length < ('seats' in contest ? contest.seats : 1)) return 1;
  switch (result.kind) {
    case 'choose':
    case 'approval':
      return ofTotals(result.votes, result.winners, 1);
    case 'score':
    case 'star':
      return ofScores(contest, result);
    case 'majority-judgment':
      return ofGrades(contest, result);
    case 'ranked':
      return ofRanked(contest as Ranked, result);
  }
}

/** Never more than the true margin, so that a risk worked out from it is never too low. */
export function marginOf(contest: Contest, result: ContestResult): number {
  return Math.max(1, leastChanges(contest, result));
}
