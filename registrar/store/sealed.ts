/** A value as the registrar stores it: versioned JSON, encrypted. */
import { fromUtf8, utf8 } from '@tabella/shared/crypto/bytes';
import type { Item } from '@tabella/shared/crypto/items';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';

export const VERSION = 1;

export function lock(key: Uint8Array, purpose: Item, value: unknown): Uint8Array {
  return lockUnder(key, purpose, utf8(JSON.stringify({ version: VERSION, value })), systemRandom);
}

export function unlock(key: Uint8Array, purpose: Item, locked: Uint8Array): unknown {
  const opened = unlockUnder(key, purpose, locked) ?? fail('conflict', "The registrar's store is damaged.");
  const { version, value } = JSON.parse(present(fromUtf8(opened), 'text')) as { version: number; value: unknown };
  return version === VERSION ? value : fail('conflict', `This program reads version ${VERSION} of a roll only.`);
}
