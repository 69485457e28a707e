/**
 * Arithmetic modulo a prime of at most 112 bits, without allocation. A number is five limbs of 24 bits at an offset in
 * one array, in Montgomery's form: x · 2^120 mod p. Ten products of limbs still sum exactly in a double.
 */
import { invert } from '@noble/curves/abstract/modular.js';

export const LIMBS = 5;
export const LIMB_BITS = 24;
const MASK = 0xff_ffff;
const BASE = 16_777_216;
const SHIFT = 1 / BASE;
const MONTGOMERY_BITS = 120n;

export function toMontgomery(value: bigint, p: bigint): bigint {
  return (value << MONTGOMERY_BITS) % p;
}

export function writeLimbs(limbs: Int32Array | Float64Array, at: number, value: bigint): void {
  for (let i = 0; i < LIMBS; i++, value >>= 24n) limbs[at + i] = Number(value & 0xff_ffffn);
}

/** Limbs may be negative, or larger than 24 bits. */
export function readLimbs(limbs: Int32Array | Float64Array, at: number): bigint {
  let value = 0n;
  for (let i = LIMBS - 1; i >= 0; i--) value = (value << 24n) + BigInt(limbs[at + i]!);
  return value;
}

export class PrimeField {
  /** The prime comes first. */
  readonly limbs: Int32Array;
  readonly #p: bigint;
  readonly #roughP: number;
  readonly #minusInverse: number;
  readonly #radixInverse: bigint;
  readonly #radixSquared: bigint;
  #used = LIMBS;

  constructor(p: bigint, capacity: number) {
    if (p >> 112n > 0n) throw new RangeError('The prime has more than 112 bits');
    this.limbs = new Int32Array(LIMBS * (capacity + 1));
    writeLimbs(this.limbs, 0, p);
    this.#p = p;
    this.#roughP = Number(p);
    this.#minusInverse = BASE - Number(invert(p, BigInt(BASE)));
    this.#radixInverse = invert(toMontgomery(1n, p), p);
    this.#radixSquared = toMontgomery(toMontgomery(1n, p), p);
  }

  /** The offset of the first of `count` new numbers. */
  allocate(count = 1): number {
    const offset = this.#used;
    this.#used += LIMBS * count;
    if (this.#used > this.limbs.length) throw new RangeError('The field has no room left');
    return offset;
  }

  write(to: number, value: bigint): void {
    writeLimbs(this.limbs, to, toMontgomery(value, this.#p));
  }

  /** Of a reduced number. */
  read(from: number): bigint {
    return (readLimbs(this.limbs, from) * this.#radixInverse) % this.#p;
  }

  copy(to: number, from: number): void {
    for (let i = 0; i < LIMBS; i++) this.limbs[to + i] = this.limbs[from + i]!;
  }

  /** Of reduced numbers. */
  equal(left: number, right: number): boolean {
    for (let i = 0; i < LIMBS; i++) if (this.limbs[left + i] !== this.limbs[right + i]) return false;
    return true;
  }

  /** Limb by limb, with no carry: `multiply` and `reduce` take negative limbs. */
  subtract(to: number, left: number, right: number): void {
    const w = this.limbs;
    for (let i = 0; i < LIMBS; i++) w[to + i] = w[left + i]! - w[right + i]!;
  }

  /** Of a reduced number that is not zero. */
  negate(at: number): void {
    const w = this.limbs;
    for (let i = 0, carry = 0; i < LIMBS; i++, carry >>= LIMB_BITS) {
      carry += w[i]! - w[at + i]!;
      w[at + i] = carry & MASK;
    }
  }

  /** From within a few times p into [0, p). A rough quotient errs once in 2^50 times, and leaves the number congruent. */
  reduce(at: number): void {
    const w = this.limbs;
    const rough = (((w[at + 4]! * BASE + w[at + 3]!) * BASE + w[at + 2]!) * BASE + w[at + 1]!) * BASE + w[at]!;
    const quotient = Math.floor(rough / this.#roughP) | 0;
    let carry = 0;
    for (let i = 0; i < LIMBS - 1; i++, carry >>= LIMB_BITS) {
      carry += w[at + i]! - Math.imul(quotient, w[i]!);
      w[at + i] = carry & MASK;
    }
    w[at + 4]! += carry - Math.imul(quotient, w[4]!);
  }

  invert(at: number): void {
    const inverse = invert(readLimbs(this.limbs, at), this.#p);
    writeLimbs(this.limbs, at, (inverse * this.#radixSquared) % this.#p);
  }

  /** Montgomery's product, column by column. Factors within ±2p give a result that is at most p/64 outside [0, p). */
  // prettier-ignore
  multiply(to: number, left: number, right: number): void {
    const w = this.limbs, k = this.#minusInverse;
    const p0 = w[0]!, p1 = w[1]!, p2 = w[2]!, p3 = w[3]!, p4 = w[4]!;
    const a0 = w[left]!, a1 = w[left + 1]!, a2 = w[left + 2]!, a3 = w[left + 3]!, a4 = w[left + 4]!;
    const b0 = w[right]!, b1 = w[right + 1]!, b2 = w[right + 2]!, b3 = w[right + 3]!, b4 = w[right + 4]!;

    // Each m is the multiple of p that clears the low 24 bits of its column.
    let t = a0 * b0;
    const m0 = Math.imul(t, k) & MASK;
    t = a0 * b1 + a1 * b0 + m0 * p1 + (t + m0 * p0) * SHIFT;
    const m1 = Math.imul(t, k) & MASK;
    t = a0 * b2 + a1 * b1 + a2 * b0 + m0 * p2 + m1 * p1 + (t + m1 * p0) * SHIFT;
    const m2 = Math.imul(t, k) & MASK;
    t = a0 * b3 + a1 * b2 + a2 * b1 + a3 * b0 + m0 * p3 + m1 * p2 + m2 * p1 + (t + m2 * p0) * SHIFT;
    const m3 = Math.imul(t, k) & MASK;
    t = a0 * b4 + a1 * b3 + a2 * b2 + a3 * b1 + a4 * b0 + m0 * p4 + m1 * p3 + m2 * p2 + m3 * p1 + (t + m3 * p0) * SHIFT;
    const m4 = Math.imul(t, k) & MASK;

    t = a1 * b4 + a2 * b3 + a3 * b2 + a4 * b1 + m1 * p4 + m2 * p3 + m3 * p2 + m4 * p1 + (t + m4 * p0) * SHIFT;
    w[to] = t & MASK;
    t = a2 * b4 + a3 * b3 + a4 * b2 + m2 * p4 + m3 * p3 + m4 * p2 + Math.floor(t * SHIFT);
    w[to + 1] = t & MASK;
    t = a3 * b4 + a4 * b3 + m3 * p4 + m4 * p3 + Math.floor(t * SHIFT);
    w[to + 2] = t & MASK;
    t = a4 * b4 + m4 * p4 + Math.floor(t * SHIFT);
    w[to + 3] = t & MASK;
    w[to + 4] = Math.floor(t * SHIFT);
  }
}
