/** Regev's LWE encryption, in its form for many bits. */
import { deviationOf, inverseTable } from '../toolbox/gaussians.ts';
import { matrixProduct } from '../toolbox/matrices.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [m, n, l, q, alpha, rMost] = [7616, 438, 192, 383_693, 3.63e-4, 2];
const anyNumber = uniform(q);
const small = uniform(rMost + 1, -rMost);
const chi = inverseTable(deviationOf(alpha * q));

export const regev = encryption({
  bytes: { publicKey: packedBytes(m * (n + l), q), ciphertext: packedBytes(n + l, q), secret: l / 8 },

  keygen(coins) {
    const [A, S, E] = [anyNumber(coins, m * n), anyNumber(coins, n * l), chi(coins, m * l)];
    return { publicKey: { A, B: add(q, matrixProduct(q, A, S, n), E) }, secretKey: S };
  },

  encryptMessage({ A, B }, message, coins) {
    const r = small(coins, m);
    return { c1: matrixProduct(q, r, A, m), c2: add(q, matrixProduct(q, r, B, m), encode(message, q)) };
  },

  decrypt: (S, { c1, c2 }) => decode(subtract(q, c2, matrixProduct(q, c1, S, n)), q),
});
