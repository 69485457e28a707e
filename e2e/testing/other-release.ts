import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '@tabella/native/package-root';
import { formatList, LIST_FILE, listOf, readClientFiles, releaseOf } from '@tabella/service/client-release';

const integrityOf = (content) => createHash('sha384').update(content).digest('base64');

/** Installs a later version of Tabella in a folder: the same, but for the voter's script. Gives its release. */
export async function installLaterVersion(folder) {
  for (const part of ['dist', 'scripts', 'package.json'])
    cpSync(packagePath(part), join(folder, part), { recursive: true });
  for (const part of ['node_modules', 'native']) symlinkSync(packagePath(part), join(folder, part), 'junction');

  const client = join(folder, 'dist', 'client');
  const [assets, page] = [join(client, 'voter', 'assets'), join(client, 'voter', 'index.html')];
  const name = readdirSync(assets).find((each) => each.endsWith('.js'));
  const before = readFileSync(join(assets, name));
  const after = `${before}\nglobalThis.laterVersion = true;\n`;
  rmSync(join(assets, name));
  writeFileSync(join(assets, 'index-later.js'), after);
  const html = readFileSync(page, 'utf8');
  writeFileSync(page, html.replace(name, 'index-later.js').replace(integrityOf(before), integrityOf(after)));

  const list = listOf(await readClientFiles(client));
  writeFileSync(join(client, LIST_FILE), formatList(list));
  return releaseOf(list);
}

/** The services' bundle names the files that it took from these, by their real paths. */
const BUNDLED = ['@noble', 'zod', 'zod-openapi', 'kysely', 'node-forge'];

/** Another checkout, with its own workspaces. Most other packages are this one's. */
export function copySources(folder) {
  const { workspaces } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const filter = (path) => path !== packagePath('native', 'target') && !/\.(d\.[cm]?ts|map)$/.test(path);
  const packages = BUNDLED.map((name) => join('node_modules', name));
  for (const part of [...workspaces, ...packages, 'examples', 'scripts', 'package.json', 'tsconfig.json'])
    cpSync(packagePath(part), join(folder, part), { recursive: true, filter });
  mkdirSync(join(folder, 'node_modules', '@tabella'));
  for (const name of workspaces)
    symlinkSync(join(folder, name), join(folder, 'node_modules', '@tabella', name), 'junction');
  for (const name of readdirSync(packagePath('node_modules'))) {
    if (![...BUNDLED, '@tabella'].includes(name) && !name.startsWith('.'))
      symlinkSync(packagePath('node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
}
