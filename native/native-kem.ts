import { concat, split } from '@tabella/shared/crypto/bytes';
import type { KemPrimitive } from '@tabella/shared/crypto/kem';
import type { AddonKem } from './addon.ts';

const rows = (bytes: Uint8Array, count: number): Uint8Array[] => (count > 0 ? split(bytes, bytes.length / count) : []);

/** The lengths and the check of a public key stay those of `portable`. */
export function nativeKem(addon: AddonKem, portable: KemPrimitive): KemPrimitive {
  const { publicKeyLength, ciphertextLength } = portable;
  return {
    ...portable,
    generate(coins) {
      const both = addon.generate(coins);
      // Copies: a view would take the secret key along wherever the public key is sent.
      return { publicKey: both.slice(0, publicKeyLength), secretKey: both.slice(publicKeyLength) };
    },
    encapsulate: (publicKey, coins) =>
      rows(addon.encapsulate(publicKey, concat(coins)), coins.length).map((row) => ({
        ciphertext: row.subarray(0, ciphertextLength),
        secret: row.subarray(ciphertextLength),
      })),
    decapsulate: (secretKey, ciphertexts) =>
      rows(addon.decapsulate(secretKey, concat(ciphertexts)), ciphertexts.length).map((row) =>
        row[0] === 1 ? row.subarray(1) : undefined,
      ),
    peel(secretKey, prefix, onions, length) {
      const filled = addon.peel(secretKey, prefix, onions, length, ciphertextLength);
      // A view keeps the whole batch alive, which the few survivors of a list of rubbish must not.
      return 2 * filled > onions.length ? onions.subarray(0, filled) : onions.slice(0, filled);
    },
  };
}
