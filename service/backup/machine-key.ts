/**
 * The backup key of a machine, as two files that only commands on that machine write. Its lock is public, and lies where
 * every party that seals to it can read it. The key itself is kept only until it has been shown, and in no backup.
 */
import { createReadStream, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod';
import { BackupLock } from '@tabella/shared/api/recovery';
import { systemClock, type Clock } from '@tabella/shared/clock';
import { attempt } from '@tabella/shared/crypto/attempt';
import { systemRandom } from '@tabella/shared/crypto/random';
import { drawCode, formatCode } from '@tabella/shared/election/typed-codes';
import { fail } from '@tabella/shared/refusal';
import { Instant, toInstant } from '@tabella/shared/schema';
import { syncFolder, writeDurably } from '../durable-file.ts';
import { freshCost } from '../stretch.ts';
import { MAX_HEADER_BYTES, readBackup, type Header } from './archive.ts';
import { backupKey, makeLock } from './lock.ts';

const LockFile = z.strictObject({ lock: BackupLock, madeAt: Instant, drilledAt: Instant.nullable() });
export type LockFile = z.infer<typeof LockFile>;

const lockPath = (folder: string): string => join(folder, 'backup-lock.json');

export const hasLockFile = (folder: string): boolean => existsSync(lockPath(folder));

export function readLockFile(folder: string): LockFile {
  const found = attempt(() => LockFile.parse(JSON.parse(readFileSync(lockPath(folder), 'utf8'))));
  return found ?? fail('malformed', `${lockPath(folder)} is missing or damaged. Delete it, and start Tabella again.`);
}

/** Each lock has a salt of its own, which every backup names. */
const isSameLock = (left: Pick<BackupLock, 'scrypt'>, right: Pick<BackupLock, 'scrypt'>): boolean =>
  left.scrypt.salt === right.scrypt.salt;

/** Undefined also for a file that is missing or is no backup. */
export async function headerIfLockedBy(lock: BackupLock, path: string): Promise<Header | undefined> {
  const backup = await buffer(createReadStream(path, { end: MAX_HEADER_BYTES }))
    .then((start) => readBackup([start]))
    .catch(() => undefined);
  return backup && isSameLock(backup.header, lock) ? backup.header : undefined;
}

export class MachineKey {
  readonly serverFolder: string;
  /** In one-machine mode the folder of public keys, and otherwise the server's own. */
  readonly lockFolder: string;
  readonly #clock: Clock;

  constructor(serverFolder: string, trustFolder: string | undefined, clock = systemClock) {
    this.#clock = clock;
    this.serverFolder = serverFolder;
    this.lockFolder = trustFolder ?? serverFolder;
  }

  read(): LockFile {
    return readLockFile(this.lockFolder);
  }

  get isUnseen(): boolean {
    return existsSync(this.#unseenPath(this.read().lock));
  }

  async makeIfMissing(): Promise<void> {
    if (!hasLockFile(this.lockFolder)) await this.replace();
  }

  /** The key is on disk before its lock, so a crash never leaves a lock that nobody can open. */
  async replace(): Promise<void> {
    const key = formatCode(drawCode('start', systemRandom));
    const lock = await makeLock('backup-key', backupKey(key), freshCost());
    writeDurably(this.#unseenPath(lock), `${key}\n`);
    this.#write({ lock, madeAt: toInstant(this.#clock.now()), drilledAt: null });
  }

  /** Erases the key once `show` has succeeded. For a key that was shown before, it does nothing. */
  async showOnce(show: (key: string) => Promise<void>): Promise<void> {
    const path = this.#unseenPath(this.read().lock);
    if (!existsSync(path)) return;
    await show(readFileSync(path, 'utf8').trim());
    rmSync(path, { force: true });
    syncFolder(this.serverFolder);
  }

  /** A drill with an earlier key says nothing about this one. */
  noteDrill(opened: Pick<BackupLock, 'scrypt'>): void {
    const file = this.read();
    if (isSameLock(file.lock, opened)) this.#write({ ...file, drilledAt: toInstant(this.#clock.now()) });
  }

  #write(file: LockFile): void {
    const mode = this.lockFolder === this.serverFolder ? 0o600 : 0o644;
    writeDurably(lockPath(this.lockFolder), `${JSON.stringify(file)}\n`, mode);
  }

  #unseenPath({ scrypt }: BackupLock): string {
    return join(this.serverFolder, `unseen-backup-key-${scrypt.salt}`);
  }
}
