import { fsyncSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readOrCreateSecret, writeDurably } from './durable-file.ts';
import { race } from './testing/race.ts';
import { scratchFolder } from './testing/scratch.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync), renameSync: vi.fn(fs.renameSync) };
});

test('a file is synced before it takes its name, and its folder after', () => {
  const path = join(scratchFolder(), 'keys');
  writeFileSync(path, 'old');
  vi.clearAllMocks();
  writeDurably(path, Uint8Array.of(110, 101, 119));
  expect(readFileSync(path, 'utf8')).toBe('new');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const [renamed] = renameSync.mock.invocationCallOrder;
  expect(fsyncSync.mock.invocationCallOrder).toEqual([renamed - 1, renamed + 1]);
});

test('a write that fails leaves the old content and no draft', () => {
  const folder = scratchFolder();
  writeDurably(join(folder, 'keys'), 'old');
  fsyncSync.mockImplementationOnce(() => {
    throw new Error('the disk failed');
  });
  expect(() => writeDurably(join(folder, 'keys'), 'new')).toThrow('the disk failed');
  mkdirSync(join(folder, 'taken'));
  expect(() => writeDurably(join(folder, 'taken'), 'new')).toThrow('taken');
  expect(readFileSync(join(folder, 'keys'), 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['keys', 'taken']);
});

test('processes that create a secret at once all get the same one', async () => {
  const folder = join(scratchFolder(), 'new');
  const path = join(folder, 'secret');
  const { answers } = await race(4, 'secret', path);
  expect(new Set(answers)).toEqual(new Set([readOrCreateSecret(path)]));
  expect(answers[0]).toMatch(/^[\w-]{43}$/);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(['secret']);
  expect(readOrCreateSecret(join(folder, 'other'))).not.toBe(answers[0]);
});

test('an empty file is not taken for a secret', () => {
  const path = join(scratchFolder(), 'secret');
  writeFileSync(path, '\n');
  expect(() => readOrCreateSecret(path)).toThrow(`${path} should hold a secret`);
});
