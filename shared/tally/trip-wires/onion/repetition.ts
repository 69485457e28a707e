import { concat, piece } from '../../../crypto/bytes.ts';
import type { Kem, RepetitionLayer } from '../../../crypto/kem.ts';
import { at } from '../../../lists.ts';

/** Ciphertexts and secrets are joined in the keys' order. A layer's key is hashed from both, so one honest key is enough. */
function oneForEachKey(kem: Kem): RepetitionLayer {
  const column = (rows: readonly Uint8Array[], size: number, key: number): Uint8Array[] =>
    rows.map((row) => piece(row, size, key));
  return {
    ciphertextLength: (keyCount) => keyCount * kem.ciphertextLength,
    coinsLength: (keyCount) => keyCount * kem.coinsLength,
    encapsulate(publicKeys, coins) {
      const byKey = publicKeys.map((key, index) => kem.encapsulate(key, column(coins, kem.coinsLength, index)));
      return coins.map((_, row) => ({
        ciphertext: concat(byKey.map((made) => at(made, row).ciphertext)),
        secret: concat(byKey.map((made) => at(made, row).secret)),
      }));
    },
    decapsulate(secretKeys, ciphertexts) {
      const byKey = secretKeys.map((key, index) =>
        kem.decapsulate(key, column(ciphertexts, kem.ciphertextLength, index)),
      );
      return ciphertexts.map((_, row) => {
        const secrets = byKey.map((found) => found[row]);
        return secrets.every((secret) => secret !== undefined) ? concat(secrets) : undefined;
      });
    },
  };
}

/** The innermost layer, which keeps the last guardian from telling votes and trip wires apart. */
export function repetitionOf(kem: Kem): RepetitionLayer {
  return kem.repetition ?? oneForEachKey(kem);
}
