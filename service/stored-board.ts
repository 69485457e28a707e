/**
 * One board on a party's disk: its entries in a file, one a line, and in the store where each ends. LMDB maps its pages into
 * memory, so entries kept there would make the process as large as the board.
 */
import { closeSync, constants, existsSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Database } from 'lmdb';
import type { HeldCopy } from '@tabella/shared/api/recovery';
import { fail } from '@tabella/shared/refusal';
import { makeFolderDurably, syncFolder } from './durable-file.ts';
import { cannotWrite, type PartyStore } from './party-store.ts';

const checkpointsIn = (store: PartyStore): Database<string, string> => store.table('checkpoints');

export function heldCopies(store: PartyStore): HeldCopy[] {
  return [...checkpointsIn(store).getRange()].map(({ key, value }) => ({ election: key, checkpoint: value }));
}

export class StoredBoard {
  readonly #store: PartyStore;
  readonly #election: string;
  readonly #path: string;
  /** What the file holds beyond the last of these was left by a crash, and is written over. */
  readonly #ends: Database<number, [election: string, index: number]>;
  readonly #checkpoints: Database<string, string>;

  constructor(store: PartyStore, election: string) {
    this.#store = store;
    this.#election = election;
    this.#path = join(store.folder, 'boards', `${election}.jsonl`);
    this.#ends = store.table('entry-ends');
    this.#checkpoints = checkpointsIn(store);
  }

  /** The server's signature on what is stored: evidence, should it ever show another history. */
  get checkpoint(): string | undefined {
    return this.#checkpoints.get(this.#election);
  }

  damaged(): never {
    return fail('conflict', `${this.#path} is damaged or cut short. Restore this party from a backup.`);
  }

  *entriesFrom(from: number): Generator<string> {
    for (let index = from; this.#ends.doesExist([this.#election, index]); index++) yield this.entry(index);
  }

  entry(index: number): string {
    const start = this.#startOf(index);
    const line = Buffer.allocUnsafe(this.#startOf(index + 1) - start);
    const file = existsSync(this.#path) ? openSync(this.#path, 'r') : this.damaged();
    try {
      if (readSync(file, line, 0, line.length, start) < line.length) this.damaged();
    } finally {
      closeSync(file);
    }
    return line.toString('utf8', 0, line.length - 1);
  }

  /** `from` is the number of entries so far. All or nothing, and on disk on return. */
  async append(from: number, entries: readonly string[], checkpoint: string): Promise<void> {
    let end = this.#startOf(from);
    const lines = entries.map((text) => Buffer.from(`${text}\n`));
    await this.#writeAt(end, Buffer.concat(lines)).catch(cannotWrite);
    await this.#store.write(() => {
      lines.forEach(({ length }, offset) => this.#ends.putSync([this.#election, from + offset], (end += length)));
      this.#checkpoints.putSync(this.#election, checkpoint);
    });
  }

  #startOf(index: number): number {
    if (index === 0) return 0;
    return this.#ends.get([this.#election, index - 1]) ?? fail('not-found', `This party holds no entry ${index - 1}.`);
  }

  async #writeAt(position: number, bytes: Uint8Array): Promise<void> {
    if (position === 0) makeFolderDurably(dirname(this.#path));
    const file = await open(this.#path, constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      for (let done = 0; done < bytes.length;)
        done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      await file.datasync();
    } finally {
      await file.close();
    }
    if (position === 0) syncFolder(dirname(this.#path));
  }
}
