/** The Ring-LWE encryption of Lyubashevsky, Peikert and Regev. Its ring has no NTT: 640 does not divide q - 1. */
import { deviationOf, inverseTable } from '../toolbox/gaussians.ts';
import { karatsuba, type Ring } from '../toolbox/polynomials.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [n, q, width] = [320, 590_921, 35.77];
const Rq: Ring = { n, q, wrap: -1 };
const anyNumber = uniform(q);
const chi = inverseTable(deviationOf(width));

export const lpr10 = encryption({
  bytes: { publicKey: packedBytes(2 * n, q), ciphertext: packedBytes(2 * n, q), secret: n / 8 },

  keygen(coins) {
    const [a, s, e] = [anyNumber(coins, n), chi(coins, n), chi(coins, n)];
    return { publicKey: { a, b: add(q, karatsuba(Rq, a, s), e) }, secretKey: s };
  },

  encryptMessage({ a, b }, message, coins) {
    const [t, e1, e2] = [chi(coins, n), chi(coins, n), chi(coins, n)];
    return { c1: add(q, karatsuba(Rq, a, t), e1), c2: add(q, karatsuba(Rq, b, t), e2, encode(message, q)) };
  },

  decrypt: (s, { c1, c2 }) => decode(subtract(q, c2, karatsuba(Rq, c1, s)), q),
});
