/** A guardian's or registrar's own storage: LMDB for what it promised, and files for blobs. */
import { randomUUID } from 'node:crypto';
import { chmodSync, createReadStream, existsSync } from 'node:fs';
import { open as openFile, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { open, type Database, type Key, type RootDatabase } from 'lmdb';
import { fail } from '@tabella/shared/refusal';
import type { NamedBlob } from '@tabella/shared/tasks/tasks';
import { errorCode, makeFolderDurably, syncFolder } from './durable-file.ts';

const STORE_VERSION = 1;

export function cannotWrite(): never {
  return fail('internal', 'This party cannot write to its store. Its disk may be full.');
}

export class PartyStore {
  readonly folder: string;
  readonly #root: RootDatabase;
  readonly #blobs: string;

  /** Several processes may have one store open, as an operator's command and the running party do. */
  constructor(folder: string) {
    this.folder = folder;
    this.#blobs = join(folder, 'blobs');
    makeFolderDurably(this.#blobs);
    // Without overlapping sync, a commit is on disk before any reader sees it. With batching by event turn, a
    // failed commit rejects a promise that nobody can handle, which would end the process.
    const options = { maxDbs: 64, overlappingSync: false, eventTurnBatching: false, permissionsMode: 0o600 };
    this.#root = open({ path: join(folder, 'store.mdb'), ...options });
    const meta = this.table<number, string>('meta');
    const version = meta.get('version');
    if (version === undefined) {
      meta.putSync('version', STORE_VERSION);
      syncFolder(folder);
    } else if (version !== STORE_VERSION) {
      fail(
        'conflict',
        `The store in ${folder} has version ${version}, and this program reads version ${STORE_VERSION}.`,
      );
    }
  }

  table<Value, K extends Key>(name: string): Database<Value, K> {
    return this.#root.openDB<Value, K>({ name });
  }

  /** Runs `action` as one transaction, in which tables are written with `putSync`. On return it is on disk. */
  async write<T>(action: () => T): Promise<T> {
    try {
      const result = await this.#root.childTransaction(action);
      await this.#root.flushed;
      return result;
    } catch (error) {
      const { commitError } = error as { commitError?: Promise<never> };
      if (!commitError) throw error;
      // LMDB prints the cause itself.
      commitError.catch(() => undefined);
      return cannotWrite();
    }
  }

  async readBlob(name: string): Promise<Uint8Array | undefined> {
    try {
      const buffer = await readFile(join(this.#blobs, name));
      return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  streamBlob(name: string): AsyncIterable<Uint8Array> | undefined {
    return existsSync(join(this.#blobs, name)) ? createReadStream(join(this.#blobs, name)) : undefined;
  }

  /** Copies the tables as they are at one moment, without the freed pages, in which deleted values linger. */
  async snapshot(path: string): Promise<void> {
    await this.#root.backup(path, true);
    chmodSync(path, 0o600);
  }

  /** A crash leaves the blob whole or absent. */
  async writeBlob({ name, content }: NamedBlob): Promise<void> {
    const draft = join(this.#blobs, `.${randomUUID()}.tmp`);
    const file = await openFile(draft, 'wx', 0o600);
    try {
      await file.writeFile(content);
      await file.sync();
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    } finally {
      await file.close();
    }
    await rename(draft, join(this.#blobs, name));
    syncFolder(this.#blobs);
  }

  close(): Promise<void> {
    return this.#root.close();
  }
}
