/** The key of each roll change's cards, in a file of its own. LMDB never overwrites a freed page, so erasing is done here. */
import { concat } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import type { Files } from '@tabella/shared/party/store';
import { fail } from '@tabella/shared/refusal';

const VERSION = 1;

const isBlank = (file: Uint8Array | undefined): boolean => file?.every((byte) => byte === 0) ?? true;

/** Nothing is cached: an operator's command may erase a key while the registrar runs. */
export class CardKeys {
  readonly #files: Files;
  readonly #folder: string;
  readonly #wrappingKey: Uint8Array;

  constructor(files: Files, electionId: string, wrappingKey: Uint8Array) {
    this.#files = files;
    this.#folder = `card-keys/${electionId}`;
    this.#wrappingKey = wrappingKey;
  }

  create(change: string): void {
    const locked = lockUnder(this.#wrappingKey, ['card-key', change], systemRandom(32), systemRandom);
    this.#files.replace(this.#pathOf(change), concat([Uint8Array.of(VERSION), locked]));
  }

  /** No backup holds these files. */
  isMissing(change: string): boolean {
    return !this.#files.exists(this.#pathOf(change));
  }

  /** Also true without the file, as after a restore from a backup that rightly left the keys out. */
  isErased(change: string): boolean {
    return isBlank(this.#files.read(this.#pathOf(change)));
  }

  read(change: string): Uint8Array {
    const file = this.#files.read(this.#pathOf(change));
    if (!file || isBlank(file))
      fail('not-found', `The cards of "${change}" are erased: they were delivered, or voting has closed.`);
    const key = file[0] === VERSION && unlockUnder(this.#wrappingKey, ['card-key', change], file.subarray(1));
    return key || fail('conflict', `The key of the cards of "${change}" is damaged.`);
  }

  erase(change: string): void {
    this.#files.fillWithZeros(this.#pathOf(change));
  }

  #pathOf(change: string): string {
    return `${this.#folder}/${change}.key`;
  }
}
