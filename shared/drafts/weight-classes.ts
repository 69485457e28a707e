/** A proposal for rounding a roll's weights, so that each is shared by enough voters. */
import { sum } from '../count/exact.ts';
import { classOf, inRollUnit, MAX_COPIES, type Scale } from '../count/weight.ts';
import { at } from '../lists.ts';
import type { Positions, RollIndex } from './roll-index.ts';
import type { RollTerms } from './roll-terms.ts';
import { countedWeights, countEach, sizeOfWeight, weighedElectorates } from './roll-weights.ts';
import { wholeWeights } from './weight-faults.ts';

export const MAX_CLASSES = 100;

/** Neighbouring weights, each with its number of voters. */
type Band = (readonly [size: number, voters: number])[];

const votersIn = (band: Band): number => sum(band.map(([, voters]) => voters));
const meanOf = (band: Band): number => sum(band.map(([size, voters]) => size * voters)) / votersIn(band);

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

/** Each class is its voters' mean, so that the total hardly changes. In every contest, `fewest` voters or all share it. */
export function proposeClasses(terms: RollTerms, roll: RollIndex, fewest: number): string[] {
  const weights = countedWeights(roll.voters);
  const counts = countEach(weights);
  const sizes = [...counts].map(([weight, voters]) => [sizeOfWeight(weight), voters] as const);
  sizes.sort((left, right) => left[0] - right[0]);
  const mostSteps = terms.contests.some(({ weighing }) => weighing === 'copies') ? MAX_COPIES : Infinity;
  const step = stepFor(weights, at(sizes, sizes.length - 1)[0], mostSteps);
  const electorates = weighedElectorates(terms, roll);
  const bands = firstBands(sizes, Math.max(fewest, Math.ceil((2 * weights.length) / MAX_CLASSES)));
  for (;;) {
    const means = bands.map(meanOf);
    const classes = means.map((mean) => inRollUnit(step, Math.max(1, Math.round(mean * sizeOfWeight(step.scale)))));
    const bandOf = new Map([...counts.keys()].map((weight) => [weight, nearest(classes, weight)]));
    const small = smallClassIn(
      electorates,
      weights.map((weight) => bandOf.get(weight) ?? 0),
      fewest,
    );
    if (small === undefined) {
      const used = new Set(bandOf.values());
      return classes.filter((_, index) => used.has(index));
    }
    const gap = (other: number): number => Math.abs((means[other] ?? Infinity) - at(means, small));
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
