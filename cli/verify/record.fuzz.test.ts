/** However a record is damaged, the verifier says why it fails, blames nobody, or finds the damage beside the point. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backend } from '@tabella/native/backend';
import { systemRandom } from '@tabella/shared/crypto/random';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { damaged, fuzz } from '@tabella/shared/testing/fuzz';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { playElection } from '@tabella/shared/testing/played-election';
import { fileOf, folderOf, tarOf } from './testing/record-on-disk.ts';
import { verifyAt } from './verify-at.ts';

const votes = [{ question: answer('yes') }];
const record = (await playElection({ guardians: 1, definition: { contests: [QUESTION] }, votes })).record();
const [files, { result, fingerprint }] = [record.files(), await record.verify()];
const runner = inlineRunner({ backend, random: systemRandom });

/** Gives whether it failed. */
async function judged(location) {
  const { report } = await verifyAt(location, { runner });
  const failures = [{ check: expect.any(String), party: null, message: expect.stringMatching(/\w+ \w+/) }];
  expect(report).toMatchObject(report.ok ? { result, fingerprint } : { result: null, failures, blamed: [] });
  return !report.ok;
}

test('damage to any byte of an archive, gzipped or not', async () => {
  const file = fileOf('');
  let failed = 0;
  await fuzz(60, damaged([tarOf(files), gzipSync(tarOf(files))]), async (archive) => {
    writeFileSync(file, archive);
    failed += Number(await judged(file));
  });
  expect(failed).toBeGreaterThan(40);
});

test('damage to any one file, which only the header and the cosignatures can survive', async () => {
  const folder = folderOf(files);
  const damages = [...files].map(([path, content]) => fc.tuple(fc.constant(path), damaged([content])));
  await fuzz(40, fc.oneof(...damages), async ([path, content]) => {
    fc.pre(!Buffer.from(content).equals(files.get(path)));
    writeFileSync(join(folder, path), content);
    const failed = await judged(folder);
    writeFileSync(join(folder, path), files.get(path));
    if (!failed) expect(['record.json', 'checkpoint']).toContain(path);
  });
});

test.each([
  ['swapped', (lines) => [...lines.slice(0, -2), ...lines.slice(-2).reverse()]],
  ['repeated', (lines) => [...lines, lines.at(-1)]],
  ['left out in the middle', (lines) => lines.toSpliced(5, 1)],
  ['set apart by an empty one', (lines) => lines.toSpliced(5, 0, '')],
])('lines that are %s fail', async (_how, change) => {
  const lines = `${change(record.texts).join('\n')}\n`;
  expect(await judged(folderOf(new Map(files).set('entries.jsonl', lines)))).toBe(true);
});
