import { scrypt } from 'node:crypto';
import type { ScryptCost } from '@tabella/shared/api/recovery';
import { fromBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';

export const freshCost = (): ScryptCost => ({ logN: 17, salt: toBase64Url(systemRandom(16)) });

function stretch(passphrase: string, { logN, salt }: ScryptCost): Promise<Uint8Array> {
  const cost = { N: 2 ** logN, r: 8, p: 1, maxmem: 2 ** (logN + 11) };
  return new Promise((resolve, reject) =>
    scrypt(passphrase.normalize('NFKC'), fromBase64Url(salt), 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export type Stretched = (cost: ScryptCost) => Promise<Uint8Array>;

/** A passphrase that is stretched once for each salt: a key file and its backups share one. */
export function stretched(passphrase: string): Stretched {
  const known = new Map<string, Promise<Uint8Array>>();
  return (cost) => {
    const name = `${cost.logN} ${cost.salt}`;
    const key = known.get(name) ?? stretch(passphrase, cost);
    known.set(name, key);
    return key;
  };
}
