import { descending, ONE_VOTE, quotientOf, toDecimal } from '../../count/exact.ts';
import type { Outcome, Ties } from '../../count/outcome.ts';
import type { Rankings } from './rankings.ts';
import type { Stage } from './schema.ts';
import { Piles } from './stages.ts';

/**
 * Rules 45 to 52 of the Scottish Local Government Elections Order 2007. As in the councils' reports, the last
 * exclusion's papers are transferred before the last vacancies are filled. One rule is added, so that nobody wins on
 * blanks alone: a candidate whom no ballot ranks is never elected, and goes out first without a lot.
 */
export function scottishStv(
  rankings: Rankings,
  seats: number,
  ties: Ties,
): Outcome & { quota: number; stages: Stage[] } {
  const piles = new Piles(rankings, toDecimal);
  // A paper with two first preferences is no valid paper under these rules, so it does not raise the quota.
  const quota = quotientOf(Number(piles.inPlay() / ONE_VOTE), seats + 1) + 1;
  const kept = BigInt(quota) * ONE_VOTE;
  const isRanked = (candidate: number): boolean => rankings.mentions[candidate] !== 0;
  const highestFirst = (left: number, right: number): number => descending(piles.total(left), piles.total(right));
  let surpluses: number[] = [];
  for (;;) {
    const reached = piles.continuing().filter((candidate) => piles.total(candidate) >= kept);
    piles.elect(reached.toSorted(highestFirst));
    surpluses = [...surpluses, ...reached].filter((candidate) => piles.total(candidate) > kept);

    const continuing = piles.continuing();
    const vacancies = seats - piles.winners.length;
    if (vacancies === 0 || !continuing.some(isRanked)) break;
    if (continuing.length <= vacancies) {
      piles.elect(continuing.filter(isRanked).sort(highestFirst));
      break;
    }

    const next =
      surpluses.length > 0
        ? piles.pick(surpluses, 'surplus', ties)
        : (continuing.find((candidate) => !isRanked(candidate)) ?? piles.pick(continuing, 'exclusion', ties));
    if (next === undefined) break;
    if (surpluses.length > 0) piles.transferSurplus(next, kept);
    else piles.exclude([next]);
  }
  return { ...ties.outcome(piles.winners), quota, stages: piles.stages };
}
