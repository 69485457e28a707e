import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { compareBytes, concat, split, toHex } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { Sorter } from '@tabella/shared/tally/trip-wires/onion/sorter';
import { collect } from '@tabella/shared/tally/trip-wires/onion/streams';
import { diskSpillStore } from './disk-spill.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabella-spill-'));
afterAll(() => rmSync(folder, { recursive: true }));
const random = seededRandom('spill');

/** Counts the spills that were written, and the most that were open at once. */
function watched(store) {
  const seen = { written: 0, open: 0, mostOpen: 0 };
  async function write(content) {
    const spill = await store.write(content);
    seen.written++;
    seen.mostOpen = Math.max(seen.mostOpen, ++seen.open);
    return { ...spill, discard: () => (seen.open--, spill.discard()) };
  }
  return { seen, store: { ...store, write } };
}

it.each([
  { what: 'short records with many repeats, in more runs than one merge takes', length: 1, count: 1000, runs: 251 },
  { what: 'records that are longer than a read', length: 150_001, count: 9, runs: 2 },
])('sorts $what', async ({ length, count, runs }) => {
  const { seen, store } = watched(diskSpillStore(join(folder, 'new'), 4 * (length + 128)));
  const records = random(length * count);
  const sorter = new Sorter(store, length);
  await sorter.add(records);
  const expected = toHex(concat(split(records, length).sort(compareBytes)));
  expect(toHex(await collect(sorter.sorted()))).toBe(expected);
  expect(toHex(await collect(sorter.sorted()))).toBe(expected);
  expect(readdirSync(join(folder, 'new'))).toEqual([]);
  await sorter.discard();
  expect(seen).toMatchObject({ written: runs, open: 0 });
  expect(seen.mostOpen).toBeLessThanOrEqual(129);
});

it('passes on a failure of what it writes, and leaves no file', async () => {
  function* failing() {
    yield random(10);
    throw new Error('The source broke');
  }
  await expect(diskSpillStore(join(folder, 'failing')).write(failing())).rejects.toThrow('The source broke');
  expect(readdirSync(join(folder, 'failing'))).toEqual([]);
});
