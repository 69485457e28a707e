import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { RollReading } from '@tabella/shared/election/roll';
import { isRefusal } from '@tabella/shared/refusal';
import { damaged, fuzz } from '@tabella/shared/testing/fuzz';
import { readRoll } from './read-roll.ts';
import { textRows, workbook } from './testing/rolls.ts';

const folder = join(import.meta.dirname, 'testing');
const texts = [
  ...readdirSync(folder).flatMap((name) => (/\.(csv|txt)$/.test(name) ? [readFileSync(join(folder, name))] : [])),
  'Members\n\nid;name;date of birth;e-mail\r\n007;"Voter; One";31.12.1970;one@example.org\r\n008;Two;1980-02-29;\r\n',
  Buffer.from('\ufeff"Voter One" <one@example.org>, two@example.org\n', 'utf16le'),
];
const cells =
  '<row r="3"><c r="A3" s="1"><v>7</v></c><c r="B3" t="s"><v>0</v></c><c r="C3" s="2"><v>25569</v></c></row>';
const book = workbook(
  {
    Roll:
      textRows([
        ['id', 'name', 'date of birth'],
        ['1', 'One &amp; only', '1970-12-31'],
      ]) + cells,
  },
  { strings: '<si><r><t>Voter</t></r><r><t> Two</t></r></si>', formats: ['000', 'dd/mm/yyyy'] },
);
const parts = unzipSync(book);
/** A whole zip archive, so that the damage reaches the readers of its XML. */
const damagedInside = fc.oneof(
  ...Object.entries(parts).map(([path, xml]) =>
    damaged([xml]).map((changed) => zipSync({ ...parts, [path]: changed })),
  ),
);

test.each([
  ['text', damaged(texts), 300],
  ["a workbook's archive", damaged([book]), 100],
  ["a workbook's XML", damagedInside, 200],
])('damage to %s is refused, or read with every row accounted for', async (_what, inputs, runs) => {
  let read = 0;
  await fuzz(runs, inputs, async (bytes) => {
    const outcome = await readRoll(bytes);
    if (isRefusal(outcome)) return;
    const { rows, voters } = RollReading.parse(outcome);
    const { total, ...kinds } = rows;
    expect(Object.values(kinds).reduce((sum, count) => sum + count)).toBe(total);
    expect(new Set(voters.map(({ id }) => id)).size).toBe(kinds.voters);
    read++;
  });
  expect(read).toBeGreaterThan(0);
});
