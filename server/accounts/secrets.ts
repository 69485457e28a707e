import { equalBytes, fromUtf8, toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { prf } from '@tabella/shared/crypto/hash';
import type { Random } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { present } from '@tabella/shared/lists';

const LOCK_VERSION = 1;

/** What follows from one secret in the server's key file, and so is the same on every replica. */
export class Secrets {
  readonly #secret: Uint8Array;
  readonly #lockKey: Uint8Array;
  readonly #random: Random;

  constructor(secret: Uint8Array, random: Random) {
    this.#random = random;
    this.#secret = secret;
    this.#lockKey = prf(secret, 'private', 'lock');
  }

  mac(...inputs: string[]): string {
    return toBase64Url(prf(this.#secret, 'private', 'mac', ...inputs));
  }

  /** In constant time, whatever the lengths. */
  same(given: string, expected: string): boolean {
    return equalBytes(utf8(this.mac('compare', given)), utf8(this.mac('compare', expected)));
  }

  lock(purpose: string[], value: unknown): Uint8Array {
    return lockUnder(this.#lockKey, [LOCK_VERSION, ...purpose], utf8(JSON.stringify(value)), this.#random);
  }

  /** Undefined unless this server locked it for the same purpose. */
  tryUnlock(purpose: string[], locked: Uint8Array): unknown {
    const opened = unlockUnder(this.#lockKey, [LOCK_VERSION, ...purpose], locked);
    return opened && JSON.parse(fromUtf8(opened) ?? '');
  }

  /** For what the database holds. */
  unlock(purpose: string[], locked: Uint8Array): unknown {
    return present(this.tryUnlock(purpose, locked), `the key of the stored ${purpose[0]}`);
  }
}
