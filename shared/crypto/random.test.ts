import { expect, test } from 'vitest';
import { range } from '../lists.ts';
import { fromHex, split, toHex } from './bytes.ts';
import { integerSource, randomPermutation, seededRandom, shuffled, systemRandom } from './random.ts';

function chiSquared(samples, kinds) {
  const counts = new Map();
  for (const sample of samples) counts.set(sample, (counts.get(sample) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = samples.length / kinds;
  return [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

test('the system source fills a request beyond the limit of one call', () => {
  const blocks = split(systemRandom(200_000), 32).map(toHex);
  expect(new Set(blocks).size).toBe(blocks.length);
});

test('a seeded source repeats for its seed, and for nothing else', () => {
  const draw = (random) => range(3).map(() => toHex(random(16)));
  expect(draw(seededRandom('a', 1))).toEqual(draw(seededRandom('a', 1)));
  expect(new Set([['a', 1], ['a', 2], ['a1'], ['a']].flatMap((seed) => draw(seededRandom(...seed)))).size).toBe(12);
});

// The bounds below are the 99.9th percentiles for 2 and 23 degrees of freedom.
test('integers are uniform where a plain remainder would favour the first third', () => {
  const below = integerSource(seededRandom('integers'));
  expect(
    chiSquared(
      range(6000).map(() => Math.floor(below(3 * 2 ** 30) / 2 ** 30)),
      3,
    ),
  ).toBeLessThan(13.8);
});

test('all permutations of four are equally likely', () => {
  const random = seededRandom('permutations');
  expect(
    chiSquared(
      range(6000).map(() => randomPermutation(random, 4).join()),
      24,
    ),
  ).toBeLessThan(49.7);
});

test('exactly the words of the last, incomplete range are rejected', () => {
  expect(integerSource(() => fromHex('fffffffafffffff9'), 2)(10)).toBe(9);
  expect(integerSource(() => fromHex('ffffffff'), 1)(2 ** 32)).toBe(0xffff_ffff);
});

test.each([0, -1, 1.5, 2 ** 32 + 1, NaN])('%d is no bound', (bound) => {
  expect(() => integerSource(systemRandom)(bound)).toThrow(RangeError);
});

test.each([0, 1, 1000])('shuffling %d items keeps them all', (count) => {
  expect(shuffled(seededRandom('items'), range(count)).sort((a, b) => a - b)).toEqual(range(count));
});
