/** Frodo, the key exchange from plain LWE. One hint bit for each number lets both sides round it alike. */
import { utf8 } from '@tabella/shared/crypto/bytes';
import { aesCoins } from '../toolbox/coins.ts';
import { knuthYao } from '../toolbox/gaussians.ts';
import { matrixProduct } from '../toolbox/matrices.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, packedBytes, type Vector } from '../toolbox/vectors.ts';
import { defineScheme, once } from './scheme.ts';

const [n, q, l, m, b, sigma] = [752, 32_768, 8, 8, 4, 1.3229];
const chi = knuthYao(sigma);
const A = once(() => uniform(q)(aesCoins(utf8('frodo-2016 A v1.')), n * n));
/** The numbers that round to one value. */
const CELL = q / 2 ** b;

/** Whether a number lies below the centre of its cell. */
export const crossRound = (v: Vector): Vector => v.map((x) => Math.floor((2 * x) / CELL) % 2);

/** Moves each number a quarter cell towards the centre. It then rounds as Bob's did, if the two were that close. */
export function reconcile(w: Vector, hints: Vector): Uint8Array {
  const moved = w.map((x, i) => x + (hints[i] ? CELL / 4 : -CELL / 4));
  return decode(moved, q, b);
}

export const frodo2016 = defineScheme({
  bytes: {
    publicKey: packedBytes(n * l, q),
    ciphertext: packedBytes(m * n, q) + packedBytes(m * l, 2),
    secret: (m * l * b) / 8,
  },

  keygen(coins) {
    const [S, E] = [chi(coins, n * l), chi(coins, n * l)];
    return { publicKey: add(q, matrixProduct(q, A(), S, n), E), secretKey: S };
  },

  encrypt(B, coins) {
    const [S1, E1, E2] = [chi(coins, m * n), chi(coins, m * n), chi(coins, m * l)];
    const B1 = add(q, matrixProduct(q, S1, A(), n), E1);
    const V = add(q, matrixProduct(q, S1, B, n), E2);
    return { ciphertext: { B1, hints: crossRound(V) }, secret: decode(V, q, b) };
  },

  decrypt: (S, { B1, hints }) => reconcile(matrixProduct(q, B1, S, n), hints),
});
