/** NewHope draws each bit of the key from four coefficients, with the lattice D̃4: Z⁴ and its shift by (½, ½, ½, ½). */
import type { Coins } from '../toolbox/coins.ts';
import { pack, type Vector } from '../toolbox/vectors.ts';

export const HINT_VALUES = 4;
const KEY_BITS = 256;

const nearest = (x: number): number => Math.floor(x + 0.5);
const offGrid = (x: number): number => Math.abs(x - nearest(x));

/** The lattice point closest to each 4v/q, in the basis (e₀, e₁, e₂, (½, ½, ½, ½)), modulo 4. */
export function hintsFor(v: Vector, q: number, coins: Coins): Vector {
  const hints = new Int32Array(v.length);
  for (let bit = 0; bit < KEY_BITS; bit++) {
    // q is odd, so without this blur the key would be biased.
    const blur = coins.bits(1) / 2;
    const x = (j: number): number => (HINT_VALUES * (v[bit + j * KEY_BITS]! + blur)) / q;
    const shifted = offGrid(x(0)) + offGrid(x(1)) + offGrid(x(2)) + offGrid(x(3)) < 1 ? 0 : 1;
    const last = nearest(x(3) - shifted / 2);
    for (let j = 0; j < 3; j++) hints[bit + j * KEY_BITS] = (nearest(x(j) - shifted / 2) - last) & (HINT_VALUES - 1);
    hints[bit + 3 * KEY_BITS] = (shifted + 2 * last) & (HINT_VALUES - 1);
  }
  return hints;
}

/** Less its hint, each v/q lies near Z⁴ for a 0, or near the shifted grid for a 1. */
export function reconcile(v: Vector, hints: Vector, q: number): Uint8Array {
  const bits = new Int32Array(KEY_BITS);
  for (let bit = 0; bit < KEY_BITS; bit++) {
    const diagonal = hints[bit + 3 * KEY_BITS]! / 2;
    let distance = 0;
    for (let j = 0; j < 4; j++) {
      const hint = diagonal + (j < 3 ? hints[bit + j * KEY_BITS]! : 0);
      distance += offGrid(v[bit + j * KEY_BITS]! / q - hint / HINT_VALUES);
    }
    bits[bit] = distance <= 1 ? 0 : 1;
  }
  return pack(bits, 1);
}
