import { marginOf } from '../contests/margin.ts';
import type { Definition } from '../election/definition.ts';
import type { Result } from '../election/result.ts';
import { at } from '../lists.ts';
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
 * the bound for one list of them all holds too.
 */
export function risksOf({ contests, tripWires }: Pick<Definition, 'contests' | 'tripWires'>, result: Result): Risk[] {
  if (tripWires === undefined) return [];
  return contests.map((contest, index) => {
    const { total, combined } = at(result.contests, index);
    const ballots = total.turnout.eligible - total.turnout.absent;
    const margin = marginOf(contest, combined ?? total);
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
