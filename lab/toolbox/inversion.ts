import { karatsuba, type Ring } from './polynomials.ts';
import { charged } from './profile.ts';
import { reduce, subtract, type Vector } from './vectors.ts';

function degreeOf(polynomial: Vector, atMost: number): number {
  while (atMost >= 0 && polynomial[atMost] === 0) atMost--;
  return atMost;
}

function smallestFactor(q: number): number {
  let factor = 2;
  while (q % factor !== 0) factor++;
  return factor;
}

function reciprocal(value: number, p: number): number {
  let inverse = 1;
  while ((inverse * value) % p !== 1) inverse++;
  return inverse;
}

/** Adds factor · x^shift · source, whose degree is at most `degree`. */
function addMultiple(target: Vector, source: Vector, degree: number, factor: number, shift: number, p: number): void {
  for (let i = 0; i <= degree; i++) target[i + shift] = (target[i + shift]! + factor * source[i]!) % p;
}

/** Euclid's algorithm modulo a small prime. In each row, `multiplier` times `f` is `rest` in the ring. */
function invertModuloPrime({ n, q: p, wrap }: Ring, f: Vector): Vector | undefined {
  const row = () => ({ rest: new Int32Array(n + 1), degree: n, multiplier: new Int32Array(n + 1) });
  let [upper, lower] = [row(), row()];
  upper.rest[0] = (p - wrap) % p;
  upper.rest[n] = 1;
  lower.rest.set(reduce(f, p));
  lower.multiplier[0] = 1;
  lower.degree = degreeOf(lower.rest, n);

  while (lower.degree > 0) {
    const leadInverse = reciprocal(lower.rest[lower.degree]!, p);
    const multiplierDegree = degreeOf(lower.multiplier, n);
    while (upper.degree >= lower.degree) {
      const factor = ((p - upper.rest[upper.degree]!) * leadInverse) % p;
      const shift = upper.degree - lower.degree;
      addMultiple(upper.rest, lower.rest, lower.degree, factor, shift, p);
      addMultiple(upper.multiplier, lower.multiplier, multiplierDegree, factor, shift, p);
      upper.degree = degreeOf(upper.rest, upper.degree);
    }
    [upper, lower] = [lower, upper];
  }
  if (lower.degree < 0) return undefined;
  const constantInverse = reciprocal(lower.rest[0]!, p);
  return lower.multiplier.slice(0, n).map((value) => (value * constantInverse) % p);
}

/** The inverse, if there is one, where `q` is a power of a small prime. Each of Newton's steps squares the modulus. */
export const invert = charged('inversion', (ring: Ring, f: Vector): Vector | undefined => {
  const p = smallestFactor(ring.q);
  let inverse = invertModuloPrime({ ...ring, q: p }, f);
  const two = new Int32Array(ring.n).fill(2, 0, 1);
  for (let modulus = p; inverse && modulus < ring.q; modulus *= modulus) {
    inverse = karatsuba(ring, inverse, subtract(ring.q, two, karatsuba(ring, f, inverse)));
  }
  return inverse;
});
