/**
 * Exponentiation on BigInt. For secrets the sequence of operations depends on the public bound alone; BigInt itself
 * makes no promise about its timing.
 */
import { at, chunks } from '../lists.ts';

/** Exponents are read in hexadecimal, which BigInt converts to in linear time. */
const DIGIT_BITS = 4;
const DIGITS = 2 ** DIGIT_BITS;
/** How many terms share their squarings, and so how many small tables exist at once. */
const INTERLEAVED_TERMS = 256;

export interface PowerTerm {
  readonly base: bigint;
  /** Hexadecimal digits, the lowest first. */
  readonly digits: readonly number[];
}

/** With `bits`, the number of digits depends on that bound alone. */
export function digitsOf(exponent: bigint, bits?: number): number[] {
  if (bits !== undefined && exponent >> BigInt(bits) !== 0n) throw new RangeError('An exponent is above its bound');
  const text = exponent.toString(DIGITS).padStart(Math.ceil((bits ?? 0) / DIGIT_BITS), '0');
  return Array.from(text, (digit) => parseInt(digit, DIGITS)).reverse();
}

function firstPowers(base: bigint, count: number, prime: bigint): bigint[] {
  // A one of full length, so that a zero digit costs what any other does.
  const powers = [prime + 1n, base];
  while (powers.length < count) powers.push((at(powers, powers.length - 1) * base) % prime);
  return powers;
}

/** Straus's method. */
function interleaved(terms: readonly PowerTerm[], prime: bigint): bigint {
  const tables = terms.map(({ base }) => firstPowers(base, DIGITS, prime));
  let product = 1n;
  for (let position = Math.max(...terms.map(({ digits }) => digits.length)) - 1; position >= 0; position--) {
    for (let bit = 0; bit < DIGIT_BITS; bit++) product = (product * product) % prime;
    terms.forEach(({ digits }, index) => {
      if (position < digits.length) product = (product * at(at(tables, index), at(digits, position))) % prime;
    });
  }
  return product;
}

export function multiExp(terms: readonly PowerTerm[], prime: bigint): bigint {
  return chunks(terms, INTERLEAVED_TERMS).reduce((product, some) => (product * interleaved(some, prime)) % prime, 1n);
}

/** Powers of one base with no squarings. The table grows only as far as the exponents reach, so short ones keep it small. */
export function fixedBase(base: bigint, prime: bigint): (digits: readonly number[]) => bigint {
  const rows: bigint[][] = [];
  let next = base;
  return (digits) => {
    while (rows.length < digits.length) {
      const row = firstPowers(next, DIGITS + 1, prime);
      next = at(row, DIGITS);
      rows.push(row);
    }
    return digits.reduce((power, digit, position) => (power * at(at(rows, position), digit)) % prime, 1n);
  };
}
