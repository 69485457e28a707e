import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'scripts', 'tabella.mjs'))) return folder;
  if (dirname(folder) === folder) throw new Error('Tabella cannot find its own files.');
  return findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A path inside the installed package, whether this code runs from its source or from the bundle in `dist`. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
