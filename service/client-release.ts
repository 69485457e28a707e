/**
 * A release of the client is a list of its files, as `sha256sum` prints it, and is named by that list's SHA-256. The
 * build loads this file too, so it imports no workspace.
 */
import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';

/** The build leaves the list under this name, beside the files. */
export const LIST_FILE = 'SHA256SUMS';

/** The hash of each file, by its path. */
export type FileList = ReadonlyMap<string, string>;

export const sha256Of = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export function formatList(list: FileList): string {
  return [...list.keys()]
    .sort()
    .map((path) => `${list.get(path)}  ${path}\n`)
    .join('');
}

export const releaseOf = (list: FileList): string => sha256Of(formatList(list));

/** No part of a path starts with a dot, so none leads outside. */
const LINE = /^([0-9a-f]{64}) {2}(\w[\w.-]*(?:\/\w[\w.-]*)+)$/gm;

/** Undefined unless the text is exactly what `formatList` writes. */
export function parseList(text: string): FileList | undefined {
  const list = new Map(Array.from(text.matchAll(LINE), ([, hash = '', path = '']) => [path, hash]));
  return list.size > 0 && formatList(list) === text ? list : undefined;
}

/** The files of each app, by their paths. A folder that is not there has none. */
export async function readClientFiles(folder: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
    const path = name.replaceAll(sep, '/');
    // Such as .DS_Store, which systems add unasked. It is in no list, so it is never sent.
    if (!path.includes('/') || path.includes('/.')) continue;
    if ((await stat(join(folder, name))).isFile()) files.set(path, await readFile(join(folder, name)));
  }
  return files;
}

export function listOf(files: ReadonlyMap<string, Uint8Array>): FileList {
  return new Map(Array.from(files, ([path, content]) => [path, sha256Of(content)]));
}

/** The paths that were changed, added or removed. */
export function differences(expected: FileList, found: FileList): string[] {
  const paths = new Set([...expected.keys(), ...found.keys()]);
  return [...paths].filter((path) => expected.get(path) !== found.get(path)).sort();
}
