import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const NOT_SOURCE = /\/(node_modules|testing)$|^native\/target$|\.test\.\w+$|\.node$/;

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/**
 * Whether every package of the lock file is in place, in its version, whoever installed it.
 * @param {string} root
 */
export function isInstalled(root) {
  // npm writes this file last, so an installation that was interrupted has none.
  if (!existsSync(join(root, 'node_modules', '.package-lock.json'))) return false;
  /** @type {Record<string, { version?: string, optional?: boolean, link?: boolean }>} */
  const packages = readJson(join(root, 'package-lock.json')).packages;
  return Object.entries(packages).every(([folder, { version, optional, link }]) => {
    if (!folder.includes('node_modules/') || optional) return true;
    const manifest = join(root, folder, 'package.json');
    return existsSync(manifest) && (link || readJson(manifest).version === version);
  });
}

/**
 * Builds, unless the inputs and the output are byte for byte what they were after the last build.
 * @param {string} root
 * @param {{ name: string, inputs: string[], output: string, except?: string[] }} target
 * @param {() => void} build
 */
export function unlessCurrent(root, { name, inputs, output, except = [] }, build) {
  const stamp = join(root, 'node_modules', '.cache', `tabella-${name}.built`);
  // Taken before the build, so that a file saved during it counts as changed.
  const sources = contentHash(root, inputs, (path) => NOT_SOURCE.test(path));
  const state = () => `${sources} ${contentHash(root, [output], (path) => except.includes(path))}`;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return;
  build();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, state());
}

/**
 * @param {string} root
 * @param {string[]} paths Files and folders.
 * @param {(path: string) => boolean} ignored
 */
function contentHash(root, paths, ignored) {
  const hash = createHash('sha256');
  /** @param {string} path */
  const add = (path) => {
    const found = ignored(path) ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
    if (found?.isDirectory()) {
      for (const name of readdirSync(join(root, path)).sort()) add(`${path}/${name}`);
    } else if (found?.isFile()) {
      hash.update(`${path}\0${found.size}\0`).update(readFileSync(join(root, path)));
    }
  };
  paths.forEach(add);
  return hash.digest('hex');
}
