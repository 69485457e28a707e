/** The key of each roll change's cards, in a file of its own. LMDB never overwrites a freed page, so erasing is done here. */
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { writeDurably } from '@tabella/service/durable-file';
import { concat } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { fail } from '@tabella/shared/refusal';

const VERSION = 1;

/** Overwrites a key where it lies, which removing its file would not do. */
export function overwriteWithZeros(path: string): void {
  const file = openSync(path, 'r+');
  try {
    const { length } = readFileSync(file);
    writeSync(file, new Uint8Array(length), 0, length, 0);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Nothing is cached: an operator's command may erase a key while the registrar runs. */
export class CardKeys {
  readonly #folder: string;
  readonly #wrappingKey: Uint8Array;

  constructor(ownFolder: string, electionId: string, wrappingKey: Uint8Array) {
    this.#folder = join(ownFolder, 'card-keys', electionId);
    this.#wrappingKey = wrappingKey;
  }

  create(change: string): void {
    const locked = lockUnder(this.#wrappingKey, ['card-key', change], systemRandom(32), systemRandom);
    writeDurably(this.#pathOf(change), concat([Uint8Array.of(VERSION), locked]));
  }

  /** No backup holds these files. */
  isMissing(change: string): boolean {
    return !existsSync(this.#pathOf(change));
  }

  /** Also true without the file, as after a restore from a backup that rightly left the keys out. */
  isErased(change: string): boolean {
    const path = this.#pathOf(change);
    return !existsSync(path) || readFileSync(path).every((byte) => byte === 0);
  }

  read(change: string): Uint8Array {
    if (this.isErased(change))
      fail('not-found', `The cards of "${change}" are erased: they were delivered, or voting has closed.`);
    const file = readFileSync(this.#pathOf(change));
    const key = file[0] === VERSION && unlockUnder(this.#wrappingKey, ['card-key', change], file.subarray(1));
    return key || fail('conflict', `The key of the cards of "${change}" is damaged.`);
  }

  erase(change: string): void {
    if (existsSync(this.#pathOf(change))) overwriteWithZeros(this.#pathOf(change));
  }

  #pathOf(change: string): string {
    return join(this.#folder, `${change}.key`);
  }
}
