/** Four ways to draw from the discrete Gaussian of deviation σ, each to 32 bits of precision and none in constant time. */
import { range } from '@tabella/shared/lists';
import type { Coins } from './coins.ts';
import { charged } from './profile.ts';
import type { Sampler } from './samplers.ts';

/** In deviations. All that lies beyond is less likely than 2^-32. */
const TAIL_CUT = 7;
const PRECISION = 32;
const ZIGGURAT_LAYERS = 64;

/** Papers give the width s of exp(-πx²/s²). */
export const deviationOf = (width: number): number => width / Math.sqrt(2 * Math.PI);

const density = (x: number, sigma: number): number => Math.exp((-x * x) / (2 * sigma * sigma));
const tailOf = (sigma: number): number => Math.ceil(TAIL_CUT * sigma);
const signed = (size: number, coins: Coins): number => (coins.bits(1) ? size : 0 - size);

function independently(draw: (coins: Coins) => number): Sampler {
  return charged('sampling', (coins: Coins, count: number) => {
    const samples = new Int32Array(count);
    for (let i = 0; i < count; i++) samples[i] = draw(coins);
    return samples;
  });
}

/** The probability of each absolute value. */
function sizeProbabilities(sigma: number): number[] {
  const weights = range(tailOf(sigma) + 1).map((x) => (x === 0 ? 1 : 2 * density(x, sigma)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** No table, and an exponential for every try. */
export function rejection(sigma: number): Sampler {
  const tail = tailOf(sigma);
  return independently((coins) => {
    for (;;) {
      const x = coins.below(2 * tail + 1) - tail;
      if (coins.fraction() < density(x, sigma)) return x;
    }
  });
}

/** A binary search in the cumulative distribution. */
export function inverseTable(sigma: number): Sampler {
  let sum = 0;
  const cumulative = Float64Array.from(sizeProbabilities(sigma), (probability) => (sum += probability));
  return independently((coins) => {
    const target = coins.fraction();
    let low = 0;
    for (let high = cumulative.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (target < cumulative[middle]!) high = middle;
      else low = middle + 1;
    }
    return signed(low, coins);
  });
}

/** A walk down a binary tree, whose leaves at depth d are the values that have bit d set in their probability. */
export function knuthYao(sigma: number): Sampler {
  const probabilities = sizeProbabilities(sigma);
  const leavesByDepth = range(PRECISION, 1).map((depth) =>
    Int32Array.from(range(probabilities.length).filter((x) => Math.floor(probabilities[x]! * 2 ** depth) % 2 === 1)),
  );
  return independently((coins) => {
    for (;;) {
      let node = 0;
      for (const leaves of leavesByDepth) {
        node = 2 * node + coins.bits(1);
        if (node < leaves.length) return signed(leaves[node]!, coins);
        node -= leaves.length;
      }
    }
  });
}

/** Rectangles of equal area cover the curve. Most points of one lie under the next, and need no exponential. */
export function ziggurat(sigma: number): Sampler {
  const area = (sigma * Math.sqrt(Math.PI / 2) + 0.5) / ZIGGURAT_LAYERS;
  const widthAt = (y: number): number =>
    y > 1 ? 0 : 1 + Math.min(tailOf(sigma), Math.floor(sigma * Math.sqrt(-2 * Math.log(y))));
  const layers: { bottom: number; height: number; width: number; surely: number }[] = [];
  for (let bottom = 0; bottom < 1;) {
    const width = widthAt(bottom);
    const height = area / width;
    layers.push({ bottom, height, width, surely: widthAt(bottom + height) });
    bottom += height;
  }
  return independently((coins) => {
    for (;;) {
      const { bottom, height, width, surely } = layers[coins.below(layers.length)]!;
      const x = coins.below(width);
      if (x >= surely && bottom + height * coins.fraction() >= density(x, sigma)) continue;
      // Zero has no second sign, and would otherwise come twice too often.
      if (x !== 0 || coins.bits(1)) return signed(x, coins);
    }
  });
}
