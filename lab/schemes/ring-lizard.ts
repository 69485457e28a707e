/** Lizard over a ring. Its moduli are powers of 2, which allow no NTT. */
import { deviationOf, knuthYao } from '../toolbox/gaussians.ts';
import { karatsuba, type Ring } from '../toolbox/polynomials.ts';
import { fixedWeight, uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, rescale, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [n, p, q, alpha, h] = [1024, 256, 1024, 1 / 154, 128];
const Rq: Ring = { n, q, wrap: -1 };
const Rp: Ring = { n, q: p, wrap: -1 };
const anyNumber = uniform(q);
const chi = knuthYao(deviationOf(alpha * q));

export const ringLizard = encryption({
  bytes: { publicKey: packedBytes(2 * n, q), ciphertext: packedBytes(2 * n, p), secret: n / 8 },

  keygen(coins) {
    const [a, s, e] = [anyNumber(coins, n), fixedWeight(coins, n, h), chi(coins, n)];
    return { publicKey: { a, b: add(q, karatsuba(Rq, a, s), e) }, secretKey: s };
  },

  encryptMessage({ a, b }, message, coins) {
    const r = fixedWeight(coins, n, h);
    return {
      c1: rescale(karatsuba(Rq, a, r), q, p),
      c2: add(p, rescale(karatsuba(Rq, b, r), q, p), encode(message, p)),
    };
  },

  decrypt: (s, { c1, c2 }) => decode(subtract(p, c2, karatsuba(Rp, c1, s)), p),
});
