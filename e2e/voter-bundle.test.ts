import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const folder = join(import.meta.dirname, '..', 'dist', 'client', 'voter');
const read = (name) => readFileSync(join(folder, name));

test("all the voter's files together are at most 350 kB gzipped", () => {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.includes('.'));
  expect(files.filter((name) => name.endsWith('.js'))).toHaveLength(1);
  expect(files.reduce((sum, name) => sum + gzipSync(read(name)).length, 0)).toBeLessThanOrEqual(350_000);
});

test('the page pins its script and its style sheet', () => {
  const tags = [
    ...String(read('index.html')).matchAll(/"\/static\/voter\/([^"]+\.(js|css))"(?: integrity="([^"]+)")?/g),
  ];
  expect(tags.map(([, , kind]) => kind).sort()).toEqual(['css', 'js']);
  for (const [, name, , integrity] of tags) {
    expect(integrity).toBe(`sha384-${createHash('sha384').update(read(name)).digest('base64')}`);
  }
});
