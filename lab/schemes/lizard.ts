/** Lizard: the key is an LWE sample, and a ciphertext is rounded instead of being given noise. */
import { deviationOf, knuthYao } from '../toolbox/gaussians.ts';
import { matrixProduct } from '../toolbox/matrices.ts';
import { binomial, fixedWeight, uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, rescale, subtract } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [m, n, l, p, q, alpha, h] = [960, 608, 256, 256, 1024, 1 / 182, 128];
const anyNumber = uniform(q);
const zeroOrOne = binomial(1);
const chi = knuthYao(deviationOf(alpha * q));

export const lizard = encryption({
  bytes: { publicKey: packedBytes(m * (n + l), q), ciphertext: packedBytes(n + l, p), secret: l / 8 },

  keygen(coins) {
    const [A, S, E] = [anyNumber(coins, m * n), zeroOrOne(coins, n * l), chi(coins, m * l)];
    return { publicKey: { A, B: add(q, matrixProduct(q, A, S, n), E) }, secretKey: S };
  },

  encryptMessage({ A, B }, message, coins) {
    const r = fixedWeight(coins, m, h);
    return {
      c1: rescale(matrixProduct(q, r, A, m), q, p),
      c2: add(p, rescale(matrixProduct(q, r, B, m), q, p), encode(message, p)),
    };
  },

  decrypt: (S, { c1, c2 }) => decode(subtract(p, c2, matrixProduct(p, c1, S, n)), p),
});
