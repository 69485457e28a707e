/** A challenge's curve in noble's arithmetic, for all but the walk itself: tables, starts, and the checks. */
import { Field, FpIsSquare } from '@noble/curves/abstract/modular.js';
import { weierstrass, type WeierstrassPoint, type WeierstrassPointCons } from '@noble/curves/abstract/weierstrass.js';
import { fromBigEndian, split } from '@tabella/shared/crypto/bytes';
import { seededRandom, type Random } from '@tabella/shared/crypto/random';
import { chunks } from '@tabella/shared/lists';
import { fromHex, toHex, type Challenge } from './challenge.ts';
import { toMontgomery } from './field.ts';

type Point = WeierstrassPoint<bigint>;

/** The point u·G + v·H. */
export interface Combination {
  readonly x: bigint;
  readonly y: bigint;
  readonly u: bigint;
  readonly v: bigint;
}

/** So far beyond any modulus here that reducing leaves no bias to speak of. */
const DRAW_BYTES = 24;

export const drawBelow = (bound: bigint, random: Random): bigint => fromBigEndian(random(DRAW_BYTES)) % bound;

/** Drawn by its x, so that nobody knows its logarithm. */
export function randomPoint(p: bigint, a: bigint, b: bigint, random: Random): Challenge['h'] {
  const field = Field(p);
  for (;;) {
    const x = drawBelow(p, random);
    const square = field.create(x ** 3n + a * x + b);
    if (square !== 0n && FpIsSquare(field, square)) return { x: toHex(x), y: toHex(field.sqrt(square)) };
  }
}

export class Curve {
  readonly challenge: Challenge;
  readonly p: bigint;
  readonly order: bigint;
  readonly #points: WeierstrassPointCons<bigint>;
  readonly #g: Point;
  readonly #h: Point;

  constructor(challenge: Challenge) {
    const { a, b, g, h, bits } = challenge;
    this.challenge = challenge;
    this.p = fromHex(challenge.p);
    this.order = fromHex(challenge.order);
    const [Gx, Gy] = [fromHex(g.x), fromHex(g.y)];
    this.#points = weierstrass({ p: this.p, n: this.order, h: 1n, a: fromHex(a), b: fromHex(b), Gx, Gy });
    const window = bits < 32 ? 5 : 8;
    this.#g = this.#points.fromAffine({ x: Gx, y: Gy }).precompute(window);
    this.#h = this.#points.fromAffine({ x: fromHex(h.x), y: fromHex(h.y) }).precompute(window);
  }

  hasItsOrder(): boolean {
    const g = this.#points.fromAffine(this.#g.toAffine());
    return g.multiplyUnsafe(this.order - 1n).equals(g.negate());
  }

  /** Undefined for the point at infinity. The coefficients may be any integers. */
  combine(u: bigint, v: bigint): Combination | undefined {
    const { Fn } = this.#points;
    [u, v] = [Fn.create(u), Fn.create(v)];
    const point = this.#g.multiplyUnsafe(u).add(this.#h.multiplyUnsafe(v));
    return point.is0() ? undefined : { ...point.toAffine(), u, v };
  }

  draw(random: Random): Combination {
    return this.combine(drawBelow(this.order, random), drawBelow(this.order, random)) ?? this.draw(random);
  }

  /** What a step may add. It follows from the challenge's id, so that all volunteers walk alike. */
  table(size = this.challenge.tableSize): Combination[] {
    const random = seededRandom('rho-table', this.challenge.id);
    const numbers = split(random(2 * size * DRAW_BYTES), DRAW_BYTES).map(fromBigEndian);
    return chunks(numbers, 2).map(([u, v]) => this.combine(u!, v!) ?? this.draw(random));
  }

  /** The low bits of x are zero in the form in which a walk holds it. */
  isDistinguished(x: bigint): boolean {
    return BigInt.asUintN(this.challenge.distinguishedBits, toMontgomery(x, this.p)) === 0n;
  }

  /** The m with m·G = H, if u·G + v·H is the point at infinity and v is not zero. */
  logarithmFrom(u: bigint, v: bigint): bigint | undefined {
    const { Fn } = this.#points;
    if (Fn.create(v) === 0n) return undefined;
    const m = Fn.div(Fn.create(-u), Fn.create(v));
    return this.#g.multiplyUnsafe(m).equals(this.#h) ? m : undefined;
  }
}
