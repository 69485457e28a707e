/** Sums of many multiples of noble's points. Its own have no form for secret scalars, and take short ones as full size. */
import { at, chunks, range } from '../lists.ts';
import { bitLength } from './scalars.ts';

interface Point<P> {
  add(other: P): P;
  double(): P;
  negate(): P;
}

export type Multiple<P> = readonly [point: P, scalar: bigint];

const SECRET_WINDOW_BITS = 4;
/** Enough to make the doublings cheap, while their tables stay small. */
const TABLES_AT_ONCE = 64;

function doubled<P extends Point<P>>(point: P, times: number): P {
  return times === 0 ? point : doubled(point.double(), times - 1);
}

/**
 * Straus's method, for secret scalars below `2^bits`. As in noble's own multiplication, every window costs one addition,
 * and reads the whole table.
 */
export function sumOfMultiples<P extends Point<P>>(zero: P, multiples: readonly Multiple<P>[], bits: number): P {
  const size = 1 << SECRET_WINDOW_BITS;
  const shifts = range(Math.ceil(bits / SECRET_WINDOW_BITS)).map((window) => BigInt(window * SECRET_WINDOW_BITS));
  const mask = BigInt(size - 1);
  let total = zero;
  for (const part of chunks(multiples, TABLES_AT_ONCE)) {
    const tables = part.map(([point, scalar]) => {
      const table = [zero, point];
      while (table.length < size) table.push(at(table, table.length - 1).add(point));
      return { table, scalar };
    });
    let sum = zero;
    for (const shift of shifts.toReversed()) {
      sum = doubled(sum, SECRET_WINDOW_BITS);
      for (const { table, scalar } of tables) {
        const digit = Number((scalar >> shift) & mask);
        sum = sum.add(table.reduce((chosen, entry, index) => (index === digit ? entry : chosen)));
      }
    }
    total = total.add(sum);
  }
  return total;
}

/** Each from `-2^(width-1)` to `2^(width-1)`, lowest first. */
function signedDigits(scalar: bigint, width: number): number[] {
  const [digits, shift] = [[] as number[], BigInt(width)];
  for (let rest = scalar; rest > 0n;) {
    const digit = BigInt.asIntN(width, rest);
    digits.push(Number(digit));
    rest = (rest - digit) >> shift;
  }
  return digits;
}

/** Pippenger's method, for public scalars that are not negative. */
export function sumOfMultiplesUnsafe<P extends Point<P>>(zero: P, multiples: readonly Multiple<P>[]): P {
  const width = Math.max(3, bitLength(BigInt(multiples.length)) - 2);
  const terms = multiples.map(([point, scalar]) => ({
    point,
    negated: point.negate(),
    digits: signedDigits(scalar, width),
  }));
  const plus = (left: P | undefined, right: P | undefined): P | undefined =>
    left && right ? left.add(right) : (left ?? right);
  let total: P | undefined;
  for (let window = terms.reduce((most, { digits }) => Math.max(most, digits.length), 0) - 1; window >= 0; window--) {
    const buckets = new Array<P | undefined>(2 ** (width - 1) + 1).fill(undefined);
    for (const { point, negated, digits } of terms) {
      const digit = digits[window] ?? 0;
      if (digit !== 0) buckets[Math.abs(digit)] = plus(buckets[Math.abs(digit)], digit < 0 ? negated : point);
    }
    total &&= doubled(total, width);
    let running: P | undefined;
    for (let digit = buckets.length - 1; digit > 0; digit--) {
      running = plus(running, buckets[digit]);
      total = plus(total, running);
    }
  }
  return total ?? zero;
}
