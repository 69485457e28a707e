import { closeSync, constants, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join, resolve } from 'node:path';
// Pinned: 1.6 crashes Node 20 as it loads.
import { tryLock } from 'fs-native-extensions';
import { fail } from '@tabella/shared/refusal';
import { errorCode, makeFolderDurably } from './durable-file.ts';

export interface FolderLock {
  release(): Promise<void>;
}

/**
 * Takes a folder for this process alone, making it if need be. `holder` is what whoever comes second is told, such as
 * "a guardian". The lock belongs to the operating system, so it ends with the process, however that ends.
 */
export async function lockFolder(folder: string, holder: string): Promise<FolderLock> {
  makeFolderDurably(folder);
  // The file is never removed: two starters could then each lock a different file of this name.
  const path = join(folder, 'tabella.lock');
  const file = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
  try {
    if (!take(file)) {
      fail('conflict', `The folder ${resolve(folder)} is in use by ${holderOf(path)}. Stop it, or use another folder.`);
    }
    ftruncateSync(file);
    writeSync(file, `${holder} (process ${process.pid})\n`, 0);
  } catch (error) {
    closeSync(file);
    throw error;
  }
  let held = true;
  return {
    async release() {
      if (held) closeSync(file);
      held = false;
    },
  };
}

function take(file: number): boolean {
  try {
    return tryLock(file);
  } catch (error) {
    // This is how Windows says that the lock is taken.
    if (errorCode(error) === 'EBUSY') return false;
    throw error;
  }
}

function holderOf(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim() || 'another process';
  } catch {
    // Windows lets nobody else read a locked file.
    return 'another process';
  }
}
