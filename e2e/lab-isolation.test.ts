import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { SCHEME_NAMES } from '@tabella/lab/schemes/names';
import { packagePath } from '@tabella/native/package-root';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { KemName } from '@tabella/shared/crypto/kem';
import { SuiteName } from '@tabella/shared/format/suites';

const dist = packagePath('dist');
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const read = (file) => readFileSync(file, 'utf8');

const sourcesOf = (file) =>
  existsSync(`${file}.map`) ? JSON.parse(read(`${file}.map`)).sources.map((source) => join(dirname(file), source)) : [];
const isLab = (source) => source.startsWith(join(packagePath('lab'), '/'));

/** Every source that these bundles could load, at once or later, except through `tabella lab`. */
function reachableSources(entries, door) {
  const files = new Set(entries);
  for (const file of files) {
    for (const [, lazily, path] of read(file).matchAll(/\b(?:from |import |(import\())"(\.[^"]+\.js)"/g)) {
      const target = join(dirname(file), path);
      if (!(lazily && sourcesOf(target).includes(door))) files.add(target);
    }
  }
  return [...files].flatMap(sourcesOf);
}

test("no lab code can reach the server's process, or any other party's", () => {
  const entries = readdirSync(dist)
    .filter((name) => name.endsWith('.js') && name !== 'lab-worker.js')
    .map((name) => join(dist, name));
  const reached = reachableSources(entries, packagePath('lab', 'node', 'commands.ts'));
  expect(reached).toContain(packagePath('server', 'server.ts'));
  expect(reached.filter(isLab)).toEqual([]);
  expect(reachableSources(entries).filter(isLab)).toContain(packagePath('lab', 'schemes', 'newhope.ts'));
});

test("no lab code is in the client's bundles", async () => {
  const { appConfig } = await import('../client/vite.config.ts');
  const { build } = await import('vite');
  const loaded = [];
  const watcher = () => ({ name: 'watcher', transform: (_, id) => void loaded.push(id) });
  const config = appConfig('voter');
  await build({
    ...config,
    plugins: [watcher()],
    worker: { ...config.worker, plugins: () => [watcher()] },
    build: { ...config.build, write: false, minify: false },
  });
  expect(loaded).toContain(packagePath('shared', 'casting', 'return-codes', 'ballot-builder.ts'));
  expect(loaded.filter(isLab)).toEqual([]);

  const marks = /trip-wire-lwe|kyber-2017|distinguishedBits/;
  const marked = (folder) => filesIn(folder).filter((file) => file.endsWith('.js') && marks.test(read(file)));
  expect(marked(join(dist, 'client'))).toEqual([]);
  expect(marked(join(dist, 'lab'))).not.toEqual([]);
});

test('no election can name a lab scheme', () => {
  expect(SCHEME_NAMES.filter((name) => SuiteName.safeParse(name).success || KemName.safeParse(name).success)).toEqual(
    [],
  );
  expect(() => portableBackend.kem('trip-wire-lwe')).toThrow();
});

test('the linter refuses every way into the lab, and out of it', async () => {
  const { default: tseslint } = await import('typescript-eslint');
  const eslint = new ESLint({ cwd: packagePath(), overrideConfig: tseslint.configs.disableTypeChecked });
  const refuses = async (filePath, code) =>
    (await eslint.lintText(code, { filePath }))[0].messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
  for (const [file, code, refused] of [
    ['client/voter/app.tsx', "import '@tabella/lab/api';", true],
    ['client/voter/app.tsx', "new Worker(new URL('../../lab/pages/rho.worker.ts', import.meta.url));", true],
    ['server/server.ts', "await import('@tabella/lab/api');", true],
    ['shared/crypto/platform.node.ts', "export * from '../../lab/api.ts';", true],
    ['cli/party/run-server.ts', 'await import(`@tabella/lab/api`);', true],
    ['cli/commands/lab.ts', "import '@tabella/lab/api';", true],
    ['cli/commands/lab.ts', "await import('@tabella/lab/api');", false],
    ['lab/api.ts', "import '@tabella/service/api';", true],
    ['lab/pages/main.tsx', "import '@tabella/client/ui/index';", true],
    ['lab/node/server.ts', "import '@tabella/server/server';", true],
    ['lab/node/server.ts', "import '@tabella/service/api';", false],
  ])
    expect(await refuses(file, code), `${file}: ${code}`).toBe(refused);
});
