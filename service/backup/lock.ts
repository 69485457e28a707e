import { backend } from '@tabella/native/backend';
import type { BackupLock, ScryptCost } from '@tabella/shared/api/recovery';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { prf } from '@tabella/shared/crypto/hash';
import { readCode } from '@tabella/shared/election/typed-codes';
import { fail } from '@tabella/shared/refusal';
import { stretched, type Stretched } from '../stretch.ts';

/** A backup key has the form of a start code, so the same slips of the hand are forgiven or caught. */
export function backupKey(typed: string): Stretched {
  const key = readCode('start', typed);
  return typeof key === 'string'
    ? stretched(key)
    : fail('mistyped-code', 'The backup key is mistyped. It has 25 letters and digits, in five groups.');
}

export async function keyPairOf(
  secret: Stretched,
  cost: ScryptCost,
): Promise<{ publicKey: Uint8Array; secretKey: Uint8Array }> {
  const seed = prf(await secret(cost), 'private', 'backup');
  return { publicKey: backend.kem('x-wing').keyPair(seed).publicKey, secretKey: seed };
}

export async function makeLock(
  opensWith: BackupLock['opensWith'],
  secret: Stretched,
  scrypt: ScryptCost,
): Promise<BackupLock> {
  return { opensWith, scrypt, publicKey: toBase64Url((await keyPairOf(secret, scrypt)).publicKey) };
}
