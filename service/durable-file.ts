import { randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fail } from '@tabella/shared/refusal';

const OWNER_ONLY = 0o600;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Makes the names in a folder durable: a file's own sync covers only its content. */
export function syncFolder(folder: string): void {
  // Windows cannot sync a folder, and journals its names by itself.
  if (process.platform === 'win32') return;
  const file = openSync(folder, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Makes a folder and its parents, for their owner only, so that they survive a loss of power. */
export function makeFolderDurably(folder: string): void {
  const path = resolve(folder);
  const parent = dirname(path);
  if (existsSync(path) || parent === path) return;
  makeFolderDurably(parent);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  syncFolder(parent);
}

/** Replaces a file. A crash leaves the old content or the new, never a part; on return the new is on disk. */
export function writeDurably(path: string, content: string | Uint8Array, mode = OWNER_ONLY): void {
  publish(path, content, mode, renameSync);
}

/** Like `writeDurably`, but a file that is there stays as it is. */
export function createUnlessTaken(path: string, content: string): void {
  publish(path, content, OWNER_ONLY, linkUnlessTaken);
}

/** The secret in a file, made at random if the file is missing. Processes that ask at once all get the same one. */
export function readOrCreateSecret(path: string): string {
  if (!existsSync(path)) createUnlessTaken(path, `${randomBytes(32).toString('base64url')}\n`);
  const secret = readFileSync(path, 'utf8').trim();
  if (secret === '') fail('malformed', `The file ${path} should hold a secret, but is empty.`);
  return secret;
}

/** Unlike a rename, a link never replaces a file, so the first creator wins. */
function linkUnlessTaken(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}

function publish(
  path: string,
  content: string | Uint8Array,
  mode: number,
  place: (draft: string, path: string) => void,
): void {
  const folder = dirname(path);
  makeFolderDurably(folder);
  const draft = join(folder, `.${basename(path).slice(0, 40)}.${randomBytes(8).toString('hex')}.tmp`);
  try {
    const file = openSync(draft, 'wx', mode);
    try {
      writeFileSync(file, content);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    place(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  syncFolder(folder);
}
