/** Lindner and Peikert's encryption over a ring, which is that of `lpr10`. */
import { deviationOf, inverseTable } from '../toolbox/gaussians.ts';
import { karatsuba, type Ring } from '../toolbox/polynomials.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [n, q, width] = [320, 590_921, 35.77];
const Rq: Ring = { n, q, wrap: -1 };
const anyNumber = uniform(q);
const chi = inverseTable(deviationOf(width));

export const lp10 = encryption({
  bytes: { publicKey: packedBytes(2 * n, q), ciphertext: packedBytes(2 * n, q), secret: n / 8 },

  keygen(coins) {
    const [a, r1, r2] = [anyNumber(coins, n), chi(coins, n), chi(coins, n)];
    return { publicKey: { a, b: subtract(q, r1, karatsuba(Rq, a, r2)) }, secretKey: r2 };
  },

  encryptMessage({ a, b }, message, coins) {
    const [e1, e2, e3] = [chi(coins, n), chi(coins, n), chi(coins, n)];
    return { c1: add(q, karatsuba(Rq, a, e1), e2), c2: add(q, karatsuba(Rq, b, e1), e3, encode(message, q)) };
  },

  decrypt: (r2, { c1, c2 }) => decode(add(q, karatsuba(Rq, c1, r2), c2), q),
});
