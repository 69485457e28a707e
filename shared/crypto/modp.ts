import { platform } from '#platform';
import { at, present } from '../lists.ts';
import { concat, fromBigEndian, split, toBigEndian } from './bytes.ts';
import type { Group } from './group.ts';
import { digitsOf, fixedBase, multiExp } from './modp-powers.ts';
import { isSquare, MODP_PRIMES, type ModpName } from './modp-primes.ts';
import { bitLength, pointwise, scalarField, toBigints, type Scalars } from './scalars.ts';
import { tableCache } from './table-cache.ts';

const GENERATOR = 2n;
const UNIFORM_MARGIN_BYTES = 32;
/** What `fromUniform` gives in place of 0 or 1. */
const SPARE_SQUARE = 4n;

/** Montgomery's trick: one inversion, and three multiplications a value. */
function invertAll(values: readonly bigint[], prime: bigint): bigint[] {
  const products = [1n];
  values.forEach((value, index) => products.push((at(products, index) * value) % prime));
  let inverse = platform.modInverse(at(products, values.length), prime);
  const inverses: bigint[] = [];
  for (let index = values.length - 1; index >= 0; index--) {
    inverses.push((inverse * at(products, index)) % prime);
    inverse = (inverse * at(values, index)) % prime;
  }
  return inverses.reverse();
}

/** The portable group of squares modulo a safe prime, on BigInt. Elements are big-endian, in the prime's length. */
function modpGroup(name: ModpName): Group<bigint[]> {
  const prime = MODP_PRIMES[name];
  const scalars = scalarField(prime >> 1n);
  const elementLength = bitLength(prime) / 8;
  const uniformLength = elementLength + UNIFORM_MARGIN_BYTES;

  const times = (left: bigint, right: bigint): bigint => (left * right) % prime;
  const secretDigits = (exponents: Scalars): number[][] =>
    toBigints(scalars, exponents).map((exponent) => digitsOf(exponent, exponents.bits));
  const power = (base: bigint, digits: readonly number[]): bigint => multiExp([{ base, digits }], prime);

  function productOfPowers(bases: readonly bigint[], exponents: readonly number[][]): bigint[] {
    if (bases.length !== exponents.length) throw new RangeError('Each base needs one exponent');
    const terms = bases.map((base, index) => ({ base, digits: at(exponents, index) }));
    return [multiExp(terms, prime)];
  }

  const encode = (values: readonly bigint[]): Uint8Array =>
    concat(values.map((value) => toBigEndian(value, elementLength)));

  function decode(bytes: Uint8Array): bigint[] | undefined {
    if (bytes.length % elementLength !== 0) return undefined;
    const values = split(bytes, elementLength).map(fromBigEndian);
    return values.every((value) => value < prime && isSquare(value, prime)) ? values : undefined;
  }

  const decodeBase = (base: Uint8Array): bigint =>
    present(base.length === elementLength ? decode(base)?.[0] : undefined, 'a valid base');
  // A table for full-size exponents takes 2 MB at 2048 bits, and 5 MB at 3072.
  const tableFor = tableCache({ worthwhileFrom: 5, capacity: 8, build: (base) => fixedBase(decodeBase(base), prime) });

  return {
    name,
    scalars,
    elementLength,
    uniformLength,
    generator: toBigEndian(GENERATOR, elementLength),
    identity: toBigEndian(1n, elementLength),

    decode,
    encode,
    encodeSquares: (values) => encode(values.map((value) => times(value, value))),
    fromUniform: (bytes) =>
      split(bytes, uniformLength).map((uniform) => {
        const square = fromBigEndian(uniform) ** 2n % prime;
        return square > 1n ? square : SPARE_SQUARE;
      }),
    slice: (values, start, end) => values.slice(start, end),
    select: (values, indices) => Array.from(indices, (index) => at(values, index)),
    join: (parts) => parts.flat(),

    multiply: (left, right) => pointwise(left, right, times),
    divide: (left, right) => pointwise(left, invertAll(right, prime), times),
    product: (values) => [values.reduce(times, 1n)],
    powBase(base, exponents) {
      const table = tableFor(base, exponents.length);
      const digits = secretDigits(exponents);
      return table ? digits.map(table) : pointwise([decodeBase(base)], digits, power);
    },
    pow: (bases, exponents) => pointwise(bases, secretDigits(exponents), power),
    powUnsafe: (bases, exponents) =>
      pointwise(bases, toBigints(scalars, exponents), (base, exponent) => platform.modPow(base, exponent, prime)),
    multiExp: (bases, exponents) => productOfPowers(bases, secretDigits(exponents)),
    multiExpUnsafe: (bases, exponents) =>
      productOfPowers(
        bases,
        toBigints(scalars, exponents).map((exponent) => digitsOf(exponent)),
      ),
  };
}

export const modp2048 = modpGroup('modp-2048');
export const modp3072 = modpGroup('modp-3072');
