import { marginOf } from '../../../contests/margin.ts';
import { stylesWith } from '../../../election/definition.ts';
import type { Manifest } from '../../../election/manifest.ts';
import { countedContests, type Result } from '../../../election/result.ts';
import { tripWiresFor } from '../../../format/trip-wire-plan.ts';
import { changesCaught, escapeBound } from '../onion/bound.ts';

/** What trip wires leave open about one contest, if one auditor is honest. */
export interface Risk {
  readonly contest: string;
  readonly ballots: number;
  readonly tripWires: number;
  /** It takes at least so many changed ballots to change the outcome. */
  readonly margin: number;
  /** The greatest probability that changing that many went unnoticed. */
  readonly unnoticed: number;
  /** The fewest changed ballots that are noticed 99 times in 100. Null if not even all of them are. */
  readonly caught: number | null;
}

/**
 * None in a suite without trip wires. A contest's ballots may lie in several lists. Each has trip wires of its own, so
 * the bound for one list of them all, with the fewest trip wires of any, holds too.
 */
export function risksOf(
  manifest: Manifest,
  result: Result,
  lists: readonly { style: string; ballots: number }[],
): Risk[] {
  if (manifest.tripWires === undefined) return [];
  return countedContests(manifest, result).map(({ contest, total, combined, unopened = 0 }) => {
    const styles = stylesWith(manifest, contest.id);
    const sizes = lists.filter(({ style }) => styles.has(style)).map((list) => list.ballots);
    const tripWires = tripWiresFor(
      manifest,
      sizes.reduce((least, size) => Math.min(least, size), sizes[0] ?? 0),
    );
    const ballots = total.turnout.eligible - total.turnout.absent - unopened;
    const margin = Math.max(1, marginOf(contest, combined ?? total) - unopened);
    const [unnoticed, caught] = [escapeBound(ballots, tripWires, margin - 1), changesCaught(ballots, tripWires, 0.01)];
    return { contest: contest.id, ballots, tripWires, margin, unnoticed, caught: caught ?? null };
  });
}

/** Rounded up, to two digits, so that it stays a bound. Below one in a billion, it is that. */
export function chanceForPeople(probability: number): number {
  const floored = Math.max(probability, 1e-9);
  const unit = 10 ** (Math.floor(Math.log10(floored)) - 1);
  return Math.min(1, Number((Math.ceil(floored / unit - 1e-9) * unit).toPrecision(2)));
}
