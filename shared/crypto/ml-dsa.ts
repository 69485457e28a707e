/** ML-DSA-65 (FIPS 204: no prehash, empty context) as a voter's key. */
import { ml_dsa65 } from '@noble/post-quantum/ml-dsa.js';
import { attempt } from './attempt.ts';
import { concat, fromHex } from './bytes.ts';
import type { SignatureCheck } from './ed25519.ts';
import { after, type VoterKeyScheme } from './voter-key.ts';

// RFC 9881: these DER prefixes are followed by the 32-byte seed, and by the public key.
const PRIVATE_KEY_PREFIX = fromHex('3034020100300b060960864801650304031204228020');
const PUBLIC_KEY_PREFIX = fromHex('308207b2300b0609608648016503040312038207a100');

/** A private key is its seed. Seeds and coins have 32 bytes. */
export interface MlDsa {
  publicKey(seed: Uint8Array): Uint8Array;
  sign(seed: Uint8Array, message: Uint8Array, coins: Uint8Array): Uint8Array;
  verify(check: SignatureCheck): boolean;
}

export const portableMlDsa: MlDsa = {
  publicKey: (seed) => ml_dsa65.keygen(seed).publicKey,
  sign: (seed, message, coins) => ml_dsa65.sign(message, ml_dsa65.keygen(seed).secretKey, { extraEntropy: coins }),
  verify: ({ publicKey, message, signature }) => attempt(() => ml_dsa65.verify(signature, message, publicKey)) === true,
};

export function mlDsaVoterKeys({ mlDsa }: { readonly mlDsa: MlDsa }): VoterKeyScheme {
  return {
    generate(random) {
      const seed = random(32);
      return {
        privateKey: concat([PRIVATE_KEY_PREFIX, seed]),
        publicKey: concat([PUBLIC_KEY_PREFIX, mlDsa.publicKey(seed)]),
      };
    },
    sign: (privateKey, message, random) => mlDsa.sign(after(PRIVATE_KEY_PREFIX, privateKey), message, random(32)),
    verify: (checks) =>
      checks.map((check) => mlDsa.verify({ ...check, publicKey: after(PUBLIC_KEY_PREFIX, check.publicKey) })),
  };
}
