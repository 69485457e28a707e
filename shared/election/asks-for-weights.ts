/** Whether a definition says in so many words that weights count. A roll without any is then a mistake. */
import type { Contest } from '../contests/contest.ts';
import type { Definition } from './definition.ts';

export const contestAsksForWeights = (contest: Contest): boolean =>
  [contest.by, 'quorumBy' in contest && contest.quorumBy].some((basis) => basis === 'weight' || basis === 'both');

export const asksForWeights = ({
  exactTotals,
  weightClasses,
  contests,
}: Pick<Definition, 'exactTotals' | 'weightClasses' | 'contests'>): boolean =>
  exactTotals === true || weightClasses !== undefined || contests.some(contestAsksForWeights);
