/** The encryption within Kyber as first published, which is secure against chosen plaintexts only. */
import { range } from '@tabella/shared/lists';
import type { Coins } from '../toolbox/coins.ts';
import { expandSeed, SEED_BYTES } from '../toolbox/hashing.ts';
import { nttFor } from '../toolbox/ntt.ts';
import { binomial } from '../toolbox/samplers.ts';
import { add, decode, encode, packedBytes, rescale, subtract, type Vector } from '../toolbox/vectors.ts';
import { encryption } from './scheme.ts';

const [k, n, q, eta, db, dc1, dc2] = [3, 256, 7681, 4, 11, 11, 3];
const { forward, inverse, dot } = nttFor(n, q);
const noise = binomial(eta);

const compress = (x: Vector, d: number): Vector => rescale(x, q, 2 ** d);
const decompress = (x: Vector, d: number): Vector => rescale(x, 2 ** d, q);
const transformedSecret = (coins: Coins): Vector[] => range(k).map(() => forward(noise(coins, n)));

/** Already transformed: the transform of a uniform polynomial is uniform. */
function matrixOf(seed: Uint8Array): Vector[][] {
  const all = expandSeed(seed, k * k * n, q);
  return range(k).map((i) => range(k).map((j) => all.subarray((i * k + j) * n, (i * k + j + 1) * n)));
}

const transposed = (A: Vector[][]): Vector[][] => range(k).map((j) => A.map((row) => row[j]!));

export const kyber2017 = encryption({
  bytes: {
    publicKey: SEED_BYTES + packedBytes(k * n, 2 ** db),
    ciphertext: packedBytes(k * n, 2 ** dc1) + packedBytes(n, 2 ** dc2),
    secret: n / 8,
  },

  keygen(coins) {
    const [seed, s] = [coins.bytes(SEED_BYTES), transformedSecret(coins)];
    const b = matrixOf(seed).map((row) => compress(add(q, inverse(dot(row, s)), noise(coins, n)), db));
    return { publicKey: { seed, b }, secretKey: s };
  },

  encryptMessage({ seed, b }, message, coins) {
    const r = transformedSecret(coins);
    const noisyProduct = (row: Vector[]): Vector => add(q, inverse(dot(row, r)), noise(coins, n));
    const u = transposed(matrixOf(seed)).map(noisyProduct);
    const v = add(q, noisyProduct(b.map((x) => forward(decompress(x, db)))), encode(message, q));
    return { c1: u.map((x) => compress(x, dc1)), c2: compress(v, dc2) };
  },

  decrypt(s, { c1, c2 }) {
    const u = c1.map((x) => forward(decompress(x, dc1)));
    return decode(subtract(q, decompress(c2, dc2), inverse(dot(s, u))), q);
  },
});
