/** The weights of a roll as an election would count them, and who would stand out by theirs. */
import { classOf, fractionOfWeight } from '../count/weight.ts';
import { at } from '../lists.ts';
import type { Positions, RollIndex, RollRow } from './roll-index.ts';
import type { RollTerms } from './roll-terms.ts';

/** Nothing hides the vote of someone who has more than this many times the median. */
export const OUTSIZED = 10;

export const hasWeights = (voters: readonly RollRow[]): boolean => voters.some(({ weight }) => weight !== undefined);

/** Near enough to sort, compare and show. Nothing is counted with it. */
export function sizeOfWeight(weight: string): number {
  const [numerator, denominator] = fractionOfWeight(weight);
  return Number(numerator) / Number(denominator);
}

/** One for each voter, rounded if there are classes. Equal weights get one spelling. Every voter must have a weight. */
export function countedWeights(voters: readonly RollRow[], classes?: readonly string[]): string[] {
  const [spellings, counted] = [new Map<string, string>(), new Map<string, string>()];
  for (const given of new Set(voters.map(({ weight = '' }) => weight))) {
    const weight = classes ? classOf(classes, given) : given;
    const key = fractionOfWeight(weight).join('/');
    if (!spellings.has(key)) spellings.set(key, weight);
    counted.set(given, spellings.get(key) ?? weight);
  }
  return voters.map(({ weight = '' }) => counted.get(weight) ?? weight);
}

export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The different sets of voters whose weights are added up together. */
export function weighedElectorates(terms: RollTerms, roll: RollIndex): Positions[] {
  return [...new Set(roll.electorates(terms).filter((_, index) => at(terms.contests, index).weighing !== 'none'))];
}

/** A contest with fewer voters than the minimum waits for a decision whatever they weigh, so no classes would help it. */
export const electoratesToRoundFor = (terms: RollTerms, roll: RollIndex): Positions[] =>
  weighedElectorates(terms, roll).filter(({ length }) => length >= terms.minimumListSize);

/** Those whose weight fewer than `fewest` voters of some contest have. Where all weigh the same, a weight shows nothing. */
export function withRareWeights(
  weights: readonly string[],
  electorates: readonly Positions[],
  fewest: number,
): number[] {
  const rare = new Set<number>();
  for (const voters of electorates) {
    const counts = countEach(voters.map((position) => weights[position]));
    if (counts.size < 2 || [...counts.values()].every((count) => count >= fewest)) continue;
    for (const position of voters) if ((counts.get(weights[position]) ?? 0) < fewest) rare.add(position);
  }
  return [...rare].sort((left, right) => left - right);
}

/** Heaviest first. */
export function outsizedAmong(weights: readonly string[]): number[] {
  const sizes = weights.map(sizeOfWeight);
  const sorted = Float64Array.from(sizes).sort();
  const median = (at(sorted, (sorted.length - 1) >> 1) + at(sorted, sorted.length >> 1)) / 2;
  // The margin keeps exactly ten times from passing by a rounding error.
  return sizes
    .flatMap((size, position) => (size > OUTSIZED * median * (1 + 1e-12) ? [position] : []))
    .sort((left, right) => at(sizes, right) - at(sizes, left));
}
