/** The key of all that names an election's voters. It has a file of its own, so that overwriting it erases them. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeDurably } from '@tabella/service/durable-file';
import { concat } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { fail } from '@tabella/shared/refusal';
import { overwriteWithZeros } from './card-keys.ts';

const VERSION = 1;

export class RollKey {
  readonly #path: string;
  readonly #wrappingKey: Uint8Array;
  #key: Uint8Array | undefined;

  constructor(ownFolder: string, electionId: string, wrappingKey: Uint8Array) {
    this.#path = join(ownFolder, 'roll-keys', `${electionId}.key`);
    this.#wrappingKey = wrappingKey;
  }

  /** Not cached: an operator's command may erase the key while the registrar runs. */
  get isErased(): boolean {
    return existsSync(this.#path) && readFileSync(this.#path).every((byte) => byte === 0);
  }

  createIfMissing(): void {
    if (existsSync(this.#path)) return;
    const locked = lockUnder(this.#wrappingKey, 'roll-key', systemRandom(32), systemRandom);
    writeDurably(this.#path, concat([Uint8Array.of(VERSION), locked]));
  }

  read(): Uint8Array {
    if (this.#key) return this.#key;
    if (!existsSync(this.#path))
      fail('conflict', `The roll's key, ${this.#path}, is missing. Restore it from a backup.`);
    if (this.isErased) fail('not-found', 'The roll of this election has been erased.');
    const file = readFileSync(this.#path);
    const key = file[0] === VERSION && unlockUnder(this.#wrappingKey, 'roll-key', file.subarray(1));
    return (this.#key = key || fail('conflict', `The roll's key, ${this.#path}, is damaged.`));
  }

  erase(): void {
    this.createIfMissing();
    overwriteWithZeros(this.#path);
    this.#key = undefined;
  }
}
