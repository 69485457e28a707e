/** Lindner and Peikert's encryption with matrices. At their parameters, about one message in a hundred is damaged. */
import { deviationOf, inverseTable } from '../toolbox/gaussians.ts';
import { matrixProduct } from '../toolbox/matrices.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [n, q, width] = [256, 4093, 8.35];
const anyNumber = uniform(q);
const chi = inverseTable(deviationOf(width));

export const lp11 = encryption({
  bytes: { publicKey: packedBytes(2 * n * n, q), ciphertext: packedBytes(2 * n, q), secret: n / 8 },

  keygen(coins) {
    const [A, R1, R2] = [anyNumber(coins, n * n), chi(coins, n * n), chi(coins, n * n)];
    return { publicKey: { A, B: subtract(q, R1, matrixProduct(q, A, R2, n)) }, secretKey: R2 };
  },

  encryptMessage({ A, B }, message, coins) {
    const [e1, e2, e3] = [chi(coins, n), chi(coins, n), chi(coins, n)];
    return {
      c1: add(q, matrixProduct(q, e1, A, n), e2),
      c2: add(q, matrixProduct(q, e1, B, n), e3, encode(message, q)),
    };
  },

  decrypt: (R2, { c1, c2 }) => decode(add(q, matrixProduct(q, c1, R2, n), c2), q),
});
