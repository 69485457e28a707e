import { describe, expect, it } from 'vitest';
import { range } from '@tabella/shared/lists';
import { seededCoins } from '../testing/coins.ts';
import { aesCoins } from './coins.ts';
import { inverseTable, knuthYao, rejection, ziggurat } from './gaussians.ts';
import { binomial, fixedWeight, ternary, uniform } from './samplers.ts';

const SAMPLES = 100_000;
const REACH = 600;
/** In deviations of the normal distribution. */
const LIMIT = 3.5;

/** Pearson's χ², made normal after Wilson and Hilferty. Rare values share one bin. */
function misfit(samples, weightOf) {
  const values = range(2 * REACH + 1, -REACH);
  const total = values.reduce((sum, x) => sum + weightOf(x), 0);
  const counts = new Int32Array(values.length);
  for (const x of samples) counts[x + REACH]++;
  const all = values.map((x) => ({ seen: counts[x + REACH], due: (samples.length * weightOf(x)) / total }));
  if (all.some(({ seen, due }) => seen > 0 && due === 0)) return Infinity;
  const rare = all.filter(({ due }) => due < 10).reduce((a, b) => ({ seen: a.seen + b.seen, due: a.due + b.due }));
  const bins = [...all.filter(({ due }) => due >= 10), ...(rare.due > 0 ? [rare] : [])];
  const chiSquared = bins.reduce((sum, { seen, due }) => sum + (seen - due) ** 2 / due, 0);
  const variance = 2 / (9 * (bins.length - 1));
  return Math.abs((Math.cbrt(chiSquared / (bins.length - 1)) - 1 + variance) / Math.sqrt(variance));
}

const gaussian = (sigma) => (x) => Math.exp((-x * x) / (2 * sigma * sigma));
const choose = (n, k) => (k < 0 || k > n ? 0 : range(k).reduce((product, i) => (product * (n - i)) / (i + 1), 1));

describe.each(Object.entries({ rejection, inverseTable, knuthYao, ziggurat }))('%s', (name, sampler) => {
  it.each([1.3229, 3.33, 55.6])('fits the Gaussian of deviation %d, and not one 4% wider', (sigma) => {
    const samples = sampler(sigma)(seededCoins(`${name} ${sigma}`), SAMPLES);
    expect(misfit(samples, gaussian(sigma))).toBeLessThan(LIMIT);
    expect(misfit(samples, gaussian(1.04 * sigma))).toBeGreaterThan(LIMIT);
  });
});

it.each([1, 4, 16])('the binomial sampler, k = %i', (k) => {
  expect(misfit(binomial(k)(seededCoins(`binomial ${k}`), SAMPLES), (x) => choose(2 * k, k + x))).toBeLessThan(LIMIT);
});

it('the uniform sampler, also over many batches of AES', () => {
  expect(misfit(uniform(3, -2)(seededCoins('uniform'), SAMPLES), (x) => Number(Math.abs(x) <= 2))).toBeLessThan(LIMIT);
  expect(misfit(uniform(300)(aesCoins(new Uint8Array(16)), SAMPLES), (x) => Number(x >= 0 && x < 300))).toBeLessThan(
    LIMIT,
  );
});

it('ternary vectors have their weights, and every arrangement is as likely', () => {
  const coins = seededCoins('ternary');
  const count = (vector, value) => vector.filter((x) => x === value).length;
  const asNumber = (vector) => vector.reduce((sum, x) => 3 * sum + x + 1, 0);
  const digitsOf = (x) => (x >= 0 && x < 243 ? [...x.toString(3).padStart(5, '0')].map((digit) => digit - 1) : []);
  const drawn = (draw) => range(10_000).map(() => asNumber(draw()));
  expect(
    misfit(
      drawn(() => ternary(coins, 5, 2, 1)),
      (x) => Number(count(digitsOf(x), 1) === 2 && count(digitsOf(x), -1) === 1),
    ),
  ).toBeLessThan(LIMIT);
  expect(
    misfit(
      drawn(() => fixedWeight(coins, 5, 2)),
      (x) => Number(count(digitsOf(x), 0) === 3),
    ),
  ).toBeLessThan(LIMIT);
});
