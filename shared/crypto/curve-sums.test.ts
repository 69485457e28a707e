import { ed25519 } from '@noble/curves/ed25519.js';
import { expect, test } from 'vitest';
import { range } from '../lists.ts';
import { fromLittleEndian } from './bytes.ts';
import { sumOfMultiples, sumOfMultiplesUnsafe } from './curve-sums.ts';
import { seededRandom } from './random.ts';

const { BASE, ZERO, Fn } = ed25519.Point;
const random = seededRandom('sums');
const EDGES = [0n, 1n, Fn.ORDER - 1n, 2n ** 252n, 2n ** 128n - 1n, 4n, 8n, 16n, 32n, 64n];

test.each([0, 1, 10, 65, 300])('both sums of %d multiples are what the logarithms give', (count) => {
  // Each point comes several times, and the identity is among them.
  const logarithms = range(count).map((index) => BigInt(index % 7));
  const scalars = range(count).map((index) => EDGES[index] ?? Fn.create(fromLittleEndian(random(index % 2 ? 16 : 32))));
  const multiples = logarithms.map((logarithm, index) => [BASE.multiplyUnsafe(logarithm), scalars[index]]);
  const expected = BASE.multiplyUnsafe(
    Fn.create(logarithms.reduce((sum, each, index) => sum + each * scalars[index], 0n)),
  );
  expect(sumOfMultiples(ZERO, multiples, Fn.BITS).toHex()).toBe(expected.toHex());
  expect(sumOfMultiplesUnsafe(ZERO, multiples).toHex()).toBe(expected.toHex());
});
