import { marginOf } from '../../../contests/counting.ts';
import { stylesWith } from '../../../election/definition.ts';
import type { Manifest } from '../../../election/manifest.ts';
import { countedContests, type Result } from '../../../election/result.ts';
import type { Risk } from '../../../exports/risk.ts';
import { changesCaught, escapeBound } from '../onion/bound.ts';
import { tripWiresFor } from '../plan.ts';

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
