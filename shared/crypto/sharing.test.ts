import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../lists.ts';
import { ristretto255 } from './ristretto255.ts';
import { evaluate, joinShares, lagrangeWeights } from './sharing.ts';
import { subsets } from './testing/changes.ts';

test('the constant term comes first', () => {
  expect(evaluate([5n, 3n, 2n], 4, 1009n)).toBe(5n + 3n * 4n + 2n * 16n);
});

test.each([10_007n, ristretto255.scalars.order])('every quorum, in any order, gives the secret modulo %s', (prime) => {
  const polynomials = fc.array(fc.bigInt(0n, prime - 1n), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(polynomials, (coefficients) => {
      const shares = range(6, 1).map((x) => ({ x, value: evaluate(coefficients, x, prime) }));
      for (const quorum of [...subsets(shares, coefficients.length), shares, shares.toReversed()]) {
        expect(joinShares(quorum, prime)).toBe(coefficients[0]);
      }
    }),
    { numRuns: 30 },
  );
});

test('one share short of a quorum fits every secret equally', () => {
  const field = range(7).map(BigInt);
  for (const secret of field) {
    const views = field.flatMap((a) => field.map((b) => [1, 3].map((x) => evaluate([secret, a, b], x, 7n)).join()));
    expect(new Set(views).size).toBe(49);
  }
});

test('weights are in lowest terms', () => {
  expect(lagrangeWeights([1, 2, 3])).toEqual({ numerators: [3n, -3n, 1n], denominator: 1n });
  expect(lagrangeWeights([1, 2, 4])).toEqual({ numerators: [8n, -6n, 1n], denominator: 3n });
});

test('a share cannot count twice', () => {
  expect(() => lagrangeWeights([1, 2, 2])).toThrow(RangeError);
});
