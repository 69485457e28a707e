/** Many r-adding walks in step, which share one inversion. A walk holds whichever of ±P has an even y. */
import type { Random } from '@tabella/shared/crypto/random';
import { toHex, type FoundPoint } from './challenge.ts';
import type { Combination, Curve } from './curve.ts';
import { CycleWatch } from './cycles.ts';
import { PrimeField, LIMB_BITS, LIMBS, readLimbs, writeLimbs } from './field.ts';

/** A point is x and then y, and its coefficients are u and then v. */
const PAIR = 2 * LIMBS;
/** In mean distances between distinguished points. Only a walk in a long cycle gets this far without one. */
const LONGEST_TRAIL = 20;

export class Walks {
  readonly count: number;
  /** Additions so far, those that the look-ahead discarded too. */
  steps = 0;
  /** From cycles, by doubling. */
  escapes = 0;
  /** Distinguished points, for the caller to take. */
  readonly found: FoundPoint[] = [];

  readonly #curve: Curve;
  readonly #random: Random;
  readonly #field: PrimeField;
  readonly #cycles: CycleWatch;
  readonly #tableSize: number;
  readonly #distinguishedMask: number;
  /** Offsets in the field. */
  readonly #at: Record<'table' | 'points' | 'fractions' | 'one' | 'inverse' | 'slope' | 'x' | 'scratch', number>;
  readonly #tableCoefficients: Float64Array;
  /** A walk is at sign · (u·G + v·H). Limbs are summed with no carry, which a trail is too short to overflow. */
  readonly #coefficients: Float64Array;
  readonly #signs: Int8Array;
  /** The table's entry that each walk adds next, and how many it has passed over at this point. */
  readonly #entries: Int32Array;
  readonly #skipped: Int32Array;
  readonly #trails: Int32Array;

  constructor(curve: Curve, table: readonly Combination[], count: number, random: Random) {
    const field = new PrimeField(curve.p, 2 * table.length + 4 * count + 5);
    this.count = count;
    this.#curve = curve;
    this.#random = random;
    this.#field = field;
    this.#cycles = new CycleWatch(count);
    this.#tableSize = table.length;
    this.#distinguishedMask = (1 << curve.challenge.distinguishedBits) - 1;
    this.#at = {
      table: field.allocate(2 * table.length),
      points: field.allocate(2 * count),
      fractions: field.allocate(2 * count),
      one: field.allocate(),
      inverse: field.allocate(),
      slope: field.allocate(),
      x: field.allocate(),
      scratch: field.allocate(),
    };
    this.#tableCoefficients = new Float64Array(PAIR * table.length);
    this.#coefficients = new Float64Array(PAIR * count);
    this.#signs = new Int8Array(count);
    this.#entries = new Int32Array(count);
    this.#skipped = new Int32Array(count);
    this.#trails = new Int32Array(count);

    field.write(this.#at.one, 1n);
    table.forEach((entry, index) => this.#store(entry, this.#at.table, this.#tableCoefficients, index));
    for (let walk = 0; walk < count; walk++) this.#restart(walk);
  }

  /** One step of every walk. Montgomery's trick trades all inversions but one for three products each. */
  step(): void {
    const field = this.#field;
    const { table, points, fractions, one, inverse, slope } = this.#at;
    field.copy(inverse, one);
    for (let walk = 0; walk < this.count; walk++) {
      const point = points + PAIR * walk;
      const denominator = fractions + PAIR * walk;
      // A denominator of zero would spoil the inversion for all.
      while (field.equal(point, table + PAIR * this.#entries[walk]!)) this.#restart(walk);
      field.subtract(denominator, table + PAIR * this.#entries[walk]!, point);
      field.copy(denominator + LIMBS, inverse);
      field.multiply(inverse, inverse, denominator);
    }
    field.invert(inverse);
    for (let walk = this.count - 1; walk >= 0; walk--) {
      const denominator = fractions + PAIR * walk;
      field.multiply(slope, inverse, denominator + LIMBS);
      field.multiply(inverse, inverse, denominator);
      this.#add(walk);
    }
    this.steps += this.count;
  }

  position(walk: number): Combination {
    const point = this.#at.points + PAIR * walk;
    const { order } = this.#curve;
    const coefficient = (at: number): bigint =>
      (((BigInt(this.#signs[walk]!) * readLimbs(this.#coefficients, at)) % order) + order) % order;
    const [u, v] = [coefficient(PAIR * walk), coefficient(PAIR * walk + LIMBS)];
    return { x: this.#field.read(point), y: this.#field.read(point + LIMBS), u, v };
  }

  /** `slope` holds the inverse of the denominator. */
  #add(walk: number): void {
    const field = this.#field;
    const { table, points, slope, x, scratch } = this.#at;
    const index = this.#entries[walk]!;
    const point = points + PAIR * walk;
    const entry = table + PAIR * index;
    field.subtract(scratch, entry + LIMBS, point + LIMBS);
    field.multiply(slope, slope, scratch);
    field.multiply(x, slope, slope);
    field.subtract(x, x, point);
    field.subtract(x, x, entry);
    field.reduce(x);

    // From a point that picks the same entry, every second walk would come straight back.
    const next = this.#entryFor(x);
    if (next === index) return this.#passOver(walk);

    field.subtract(scratch, point, x);
    field.multiply(scratch, scratch, slope);
    field.subtract(point + LIMBS, scratch, point + LIMBS);
    field.reduce(point + LIMBS);
    field.copy(point, x);
    const sign = this.#signs[walk]!;
    for (let i = 0; i < PAIR; i++) {
      this.#coefficients[PAIR * walk + i]! += sign * this.#tableCoefficients[PAIR * index + i]!;
    }
    this.#settle(walk, next);
    this.#inspect(walk);
  }

  #passOver(walk: number): void {
    this.#entries[walk] = (this.#entries[walk]! + 1) % this.#tableSize;
    if (++this.#skipped[walk]! === this.#tableSize) this.#escape(walk);
  }

  /** The negation map. */
  #settle(walk: number, entry: number): void {
    const y = this.#at.points + PAIR * walk + LIMBS;
    if (this.#field.limbs[y]! & 1) {
      this.#field.negate(y);
      this.#signs[walk] = -this.#signs[walk]!;
    }
    this.#entries[walk] = entry;
    this.#skipped[walk] = 0;
  }

  #inspect(walk: number): void {
    const { limbs } = this.#field;
    const point = this.#at.points + PAIR * walk;
    if ((limbs[point]! & this.#distinguishedMask) === 0) this.#report(walk);
    if (++this.#trails[walk]! > LONGEST_TRAIL * (this.#distinguishedMask + 1)) this.#restart(walk);
    else if (this.#cycles.mustLeave(walk, limbs[point]! + limbs[point + 1]! * 2 ** LIMB_BITS)) this.#escape(walk);
  }

  #entryFor(x: number): number {
    const { limbs } = this.#field;
    // The low bits alone would send every distinguished point to entry 0.
    const mixed = Math.imul(limbs[x]! ^ (limbs[x + 1]! << 8), 0x9e3779b1);
    return mixed >>> (Math.clz32(this.#tableSize) + 1);
  }

  #report(walk: number): void {
    const position = this.position(walk);
    this.found.push({ x: toHex(position.x), u: toHex(position.u), v: toHex(position.v) });
    this.#place(walk, position);
    this.#trails[walk] = 0;
  }

  /** Adding another entry could lead back into the cycle; doubling does not. */
  #escape(walk: number): void {
    const { u, v } = this.position(walk);
    // The order is odd, so no double is at infinity.
    this.#place(walk, this.#curve.combine(2n * u, 2n * v)!);
    this.#cycles.reset(walk);
    this.escapes++;
  }

  #restart(walk: number): void {
    this.#place(walk, this.#curve.draw(this.#random));
    this.#cycles.reset(walk);
    this.#trails[walk] = 0;
  }

  #place(walk: number, position: Combination): void {
    this.#store(position, this.#at.points, this.#coefficients, walk);
    this.#signs[walk] = 1;
    this.#settle(walk, this.#entryFor(this.#at.points + PAIR * walk));
  }

  #store({ x, y, u, v }: Combination, points: number, coefficients: Float64Array, index: number): void {
    this.#field.write(points + PAIR * index, x);
    this.#field.write(points + PAIR * index + LIMBS, y);
    writeLimbs(coefficients, PAIR * index, u);
    writeLimbs(coefficients, PAIR * index + LIMBS, v);
  }
}
