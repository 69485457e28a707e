/** What the margins of several kinds of contest are made of. */
import type { Outcome } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import type { Candidate } from './schema.ts';

type Totals = readonly { readonly candidate: string; readonly votes: number }[];

/** One changed ballot takes up to `weight` from one side, and gives as much to the other. A tie counts as a change. */
export const toClose = (gap: number, weight = 1): number => Math.ceil(gap / (2 * weight));

/** A rival without any vote is always there: a write-in, or a seat left empty. */
export function marginOfTotals(totals: Totals, winners: readonly string[], weight: number): number {
  const elected = new Set(winners);
  const weakest = totals.reduce(
    (least, row) => (elected.has(row.candidate) ? Math.min(least, row.votes) : least),
    Infinity,
  );
  const rival = totals.reduce((most, row) => (elected.has(row.candidate) ? most : Math.max(most, row.votes)), 0);
  return toClose(weakest - rival, weight);
}

/** The least `gap` between any winner and any loser, which it is given by their positions. */
export function closestPair(
  candidates: readonly Candidate[],
  winners: readonly string[],
  gap: (winner: number, loser: number) => number,
): number {
  const ids = candidates.map(({ id }) => id);
  const losers = [...ids.keys()].filter((place) => !winners.includes(at(ids, place)));
  const gaps = winners.flatMap((winner) => losers.map((loser) => gap(ids.indexOf(winner), loser)));
  return gaps.reduce((least, each) => Math.min(least, each), gaps[0] ?? 1);
}

export function pairwiseMargin(
  candidates: readonly Candidate[],
  winners: readonly string[],
  pairwise: readonly (readonly number[])[],
): number {
  return closestPair(candidates, winners, (one, other) =>
    toClose(at(at(pairwise, one), other) - at(at(pairwise, other), one)),
  );
}

/** The margin is then 1: one vote could fill that seat, or settle the tie for it. */
export const hasOpenSeat = ({ seats }: { seats: number }, { winners }: Outcome): boolean => winners.length < seats;
