/** NewHope, the key exchange from Ring-LWE. a, b and u stay transformed, also on the wire. */
import type { Coins } from '../toolbox/coins.ts';
import { digest, expandSeed, SEED_BYTES } from '../toolbox/hashing.ts';
import { nttFor } from '../toolbox/ntt.ts';
import { binomial } from '../toolbox/samplers.ts';
import { add, packedBytes, type Vector } from '../toolbox/vectors.ts';
import { HINT_VALUES, hintsFor, reconcile } from './newhope-reconciliation.ts';
import { defineScheme } from './scheme.ts';

const [n, q, k] = [1024, 12_289, 16];
const { forward, inverse, dot } = nttFor(n, q);
const noise = binomial(k);

function sampleFor(seed: Uint8Array, coins: Coins): { s: Vector; sample: Vector } {
  const [a, s, e] = [expandSeed(seed, n, q), forward(noise(coins, n)), forward(noise(coins, n))];
  return { s, sample: add(q, dot([a], [s]), e) };
}

export const newhope = defineScheme({
  bytes: {
    publicKey: SEED_BYTES + packedBytes(n, q),
    ciphertext: packedBytes(n, q) + packedBytes(n, HINT_VALUES),
    secret: 32,
  },

  keygen(coins) {
    const seed = coins.bytes(SEED_BYTES);
    const { s, sample: b } = sampleFor(seed, coins);
    return { publicKey: { seed, b }, secretKey: s };
  },

  encrypt({ seed, b }, coins) {
    const { s, sample: u } = sampleFor(seed, coins);
    const v = add(q, inverse(dot([b], [s])), noise(coins, n));
    const hints = hintsFor(v, q, coins);
    return { ciphertext: { u, hints }, secret: digest(reconcile(v, hints, q)) };
  },

  decrypt: (s, { u, hints }) => digest(reconcile(inverse(dot([u], [s])), hints, q)),
});
