// Makes the files in fixtures/version-2 anew, with the checkout as it is built. See fixtures/README.md for when not to.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

const root = join(import.meta.dirname, '..');
// Inside the package, so that the bundle finds its dependencies.
const dir = mkdtempSync(join(root, 'node_modules', '.fixtures-'));
try {
  await build({
    input: join(root, 'e2e', 'testing', 'make-fixtures.ts'),
    platform: 'node',
    external: (id) => /^(?!@tabella\/|\w:)[\w@]/.test(id),
    output: { dir, format: 'esm', entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
  });
  const { makeFixtures } = await import(pathToFileURL(join(dir, 'make-fixtures.mjs')).href);
  await makeFixtures(join(root, 'fixtures', 'version-2'));
} finally {
  rmSync(dir, { recursive: true });
}
