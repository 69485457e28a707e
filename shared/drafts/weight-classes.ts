/** A proposal for rounding a roll's weights, so that each is shared by enough voters. */
import { sum } from '../count/exact.ts';
import { classOf, inRollUnit, MAX_COPIES, type Scale } from '../count/weight.ts';
import { at, present } from '../lists.ts';
import type { Positions, RollIndex } from './roll-index.ts';
import type { RollTerms } from './roll-terms.ts';
import { countEach, countedWeights, electoratesToRoundFor, sizeOfWeight } from './roll-weights.ts';
import { wholeWeights } from './weight-faults.ts';

export const MAX_CLASSES = 100;

/** Neighbouring weights, each with its number of voters. */
type Band = (readonly [size: number, voters: number])[];

function medianOf(band: Band): number {
  let below = sum(band.map(([, voters]) => voters)) / 2;
  return present(
    band.find(([, voters]) => (below -= voters) <= 0),
    'a middle voter',
  )[0];
}

/** The roll's own, if its weights can be counted in that. Otherwise a power of ten. */
function stepFor(weights: readonly string[], greatest: number, mostSteps: number): Scale {
  const own = wholeWeights(weights);
  if (own && [...own.whole.values()].every((whole) => whole <= mostSteps)) return own.scale;
  const total = sum(weights.map(sizeOfWeight));
  const power = Math.ceil(Math.log10(Math.max(greatest / mostSteps, total / weights.length / 10_000, total / 1e9)));
  const ten = `1${'0'.repeat(Math.abs(power))}`;
  const notation = weights.every((weight) => weight.endsWith('%')) ? 'percent' : 'decimal';
  return { scale: power < 0 ? `${ten}/1` : `1/${ten}`, notation };
}

/** A weight that enough voters share stands alone, and the others are gathered until they are enough. */
function firstBands(sizes: Band, fewest: number): Band[] {
  const bands: Band[] = [];
  let gathered = fewest;
  for (const size of sizes) {
    if (gathered >= fewest || size[1] >= fewest) [gathered, bands[bands.length]] = [0, []];
    at(bands, bands.length - 1).push(size);
    gathered += size[1];
  }
  return bands;
}

function smallClassIn(
  electorates: readonly Positions[],
  classes: readonly number[],
  fewest: number,
): number | undefined {
  for (const voters of electorates) {
    const counts = [...countEach(voters.map((position) => at(classes, position)))].sort((a, b) => a[1] - b[1]);
    if (counts.length > 1 && at(counts, 0)[1] < fewest) return at(counts, 0)[0];
  }
  return undefined;
}

/**
 * Each class has `fewest` voters on the roll, and in each contest the minimum. It is the weight of its middle voter,
 * since one great weight would pull a mean away from all the others.
 */
export function proposeClasses(terms: RollTerms, roll: RollIndex, fewest: number): string[] {
  const weights = countedWeights(roll.voters);
  const counts = countEach(weights);
  const sizes = [...counts].map(([weight, voters]) => [sizeOfWeight(weight), voters] as const);
  sizes.sort((left, right) => left[0] - right[0]);
  const mostSteps = terms.contests.some(({ weighing }) => weighing === 'copies') ? MAX_COPIES : Infinity;
  const step = stepFor(weights, at(sizes, sizes.length - 1)[0], mostSteps);
  const electorates = electoratesToRoundFor(terms, roll);
  const bands = firstBands(sizes, Math.max(fewest, Math.ceil((2 * weights.length) / MAX_CLASSES)));
  for (;;) {
    const medians = bands.map(medianOf);
    const classes = medians.map((median) =>
      inRollUnit(step, Math.max(1, Math.round(median * sizeOfWeight(step.scale)))),
    );
    const bandOf = new Map([...counts.keys()].map((weight) => [weight, nearest(classes, weight)]));
    const assigned = weights.map((weight) => bandOf.get(weight) ?? 0);
    const small =
      smallClassIn([[...weights.keys()]], assigned, fewest) ??
      smallClassIn(electorates, assigned, terms.minimumListSize);
    if (small === undefined) {
      const used = new Set(bandOf.values());
      return classes.filter((_, index) => used.has(index));
    }
    const gap = (other: number): number => Math.abs((medians[other] ?? Infinity) - at(medians, small));
    const first = gap(small - 1) <= gap(small + 1) ? small - 1 : small;
    bands.splice(first, 2, [...at(bands, first), ...at(bands, first + 1)]);
  }
}

/** The index of a weight's class among rising ones. Only its two neighbours can be it. */
function nearest(classes: readonly string[], weight: string): number {
  const size = sizeOfWeight(weight);
  let [low, high] = [0, classes.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sizeOfWeight(at(classes, middle)) <= size) low = middle;
    else high = middle;
  }
  return classes.indexOf(classOf([at(classes, low), at(classes, high)], weight));
}
