/** Shamir's secret sharing over a prime field. Share numbers start at 1. */
import { invert } from '@noble/curves/abstract/modular.js';
import { at } from '../lists.ts';
import { modulo } from './scalars.ts';

/** The share for number `x` of the polynomial whose constant term, the secret, comes first. */
export function evaluate(coefficients: readonly bigint[], x: number, prime: bigint): bigint {
  return coefficients.reduceRight((value, coefficient) => (value * BigInt(x) + coefficient) % prime, 0n);
}

function greatestCommonDivisor(left: bigint, right: bigint): bigint {
  return right === 0n ? (left < 0n ? -left : left) : greatestCommonDivisor(right, left % right);
}

/** Lagrange's weights at zero, as small integers over one denominator, which makes them cheap as exponents. */
export function lagrangeWeights(xs: readonly number[]): { numerators: bigint[]; denominator: bigint } {
  const overOthers = (x: number, factor: (other: number) => number): bigint =>
    xs.reduce((product, other) => (other === x ? product : product * BigInt(factor(other))), 1n);
  if (new Set(xs).size !== xs.length) throw new RangeError('Each share counts once');

  const denominators = xs.map((x) => overOthers(x, (other) => other - x));
  const common = denominators.reduce((product, value) => product * (value < 0n ? -value : value), 1n);
  const numerators = xs.map((x, index) => (overOthers(x, (other) => other) * common) / at(denominators, index));
  const divisor = numerators.reduce(greatestCommonDivisor, common);
  return { numerators: numerators.map((value) => value / divisor), denominator: common / divisor };
}

export function joinShares(shares: readonly { x: number; value: bigint }[], prime: bigint): bigint {
  const { numerators, denominator } = lagrangeWeights(shares.map(({ x }) => x));
  const scaled = shares.reduce((sum, { value }, index) => sum + value * at(numerators, index), 0n);
  return modulo(scaled * invert(denominator % prime, prime), prime);
}
