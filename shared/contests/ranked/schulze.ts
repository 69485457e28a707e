import type { Outcome, Ties } from '../../count/outcome.ts';
import { at, range } from '../../lists.ts';
import type { Rankings } from './rankings.ts';

/** A link's strength is its winning votes, and a path is as strong as its weakest link. */
function strongestPaths(pairwise: readonly (readonly number[])[]): number[][] {
  const paths = pairwise.map((row, from) => row.map((votes, to) => (votes > at(at(pairwise, to), from) ? votes : 0)));
  paths.forEach((onward, via) => {
    paths.forEach((row, from) => {
      const first = at(row, via);
      for (let to = 0; first > 0 && to < row.length; to++) {
        if (to !== from) row[to] = Math.max(row[to] ?? 0, Math.min(first, onward[to] ?? 0));
      }
    });
  });
  return paths;
}

export interface SchulzeCount extends Outcome {
  pairwise: number[][];
  paths: number[][];
  order: string[][];
}

/** Each place in the order holds those whom nobody left beats by a stronger path. */
export function schulze(rankings: Rankings, seats: number, ties: Ties): SchulzeCount {
  const pairwise = rankings.pairwise();
  const paths = strongestPaths(pairwise);
  const beats = (one: number, other: number): boolean => at(at(paths, one), other) > at(at(paths, other), one);
  const order: string[][] = [];
  let left = range(pairwise.length).filter((candidate) => rankings.mentions[candidate] !== 0);
  while (left.length > 0) {
    const unbeaten = left.filter((candidate) => !left.some((other) => beats(other, candidate)));
    order.push(unbeaten.map((candidate) => at(rankings.candidates, candidate)));
    left = left.filter((candidate) => !unbeaten.includes(candidate));
  }
  return { ...ties.outcome(ties.take(order, seats, 'seat')), pairwise, paths, order };
}
