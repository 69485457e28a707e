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

// Each name is a member of what one table of the kinds of contest holds. Minifying leaves members' names as they are.
test.each([
  ['counting', 'addPaper', 'public'],
  ['exports', 'summaryRows', 'public'],
  ['drafts', 'optionGroups', 'dashboard'],
  ['views of results', 'Figures:', 'public'],
  ["officials' forms", 'titleLabel', 'dashboard'],
])("the voter's script holds no %s", (_what, member, user) => {
  const holds = (app) =>
    readdirSync(join(folder, '..', app), { recursive: true }).some(
      (name) => name.endsWith('.js') && read(join('..', app, name)).includes(member),
    );
  expect({ voter: holds('voter'), [user]: holds(user) }).toEqual({ voter: false, [user]: true });
});
