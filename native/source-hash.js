// Plain JavaScript, since the build script needs it before anything is compiled.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Names the addon's sources. The addon carries the hash that it was built from.
 * @param {string} folder The crate.
 * @returns {string | undefined} Undefined where the addon is installed without its sources.
 */
export function sourceHash(folder) {
  if (!existsSync(join(folder, 'src'))) return undefined;
  const sources = readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.rs'))
    .map((name) => `src/${name.replaceAll('\\', '/')}`);
  const files = ['Cargo.toml', 'Cargo.lock', 'build.rs', ...sources.sort()];
  const contents = files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  return createHash('sha256').update(JSON.stringify(contents)).digest('hex');
}
