/** Small files as editors, shells and mail programs leave them. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { readSecretFile } from './party/passphrase.ts';
import { readHeld } from './verify/held.ts';

function saved(content, encoding = 'utf8') {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, content, encoding);
  return file;
}

const SECRET = 'fünf  plain words';
const CHECKPOINT = 'tabella/vote\n3\ncm9vdA==\n\n— server c2lnbmVk\n';

test.each([`${SECRET}\n`, `\ufeff${SECRET}\r\n`, `${SECRET} \r\n`, ` ${SECRET}\n  \n`])(
  'the file %j holds the secret as one would type it',
  (content) => expect(readSecretFile(saved(content))).toBe(SECRET),
);

test.each([
  [`\ufeff${SECRET}`, 'utf16le', 'not UTF-8'],
  ['plain words', 'utf16le', 'not UTF-8'],
  [SECRET, 'latin1', 'not UTF-8'],
  [' \n', 'utf8', 'is empty'],
])('the secret %j in %s is refused', (content, encoding, cause) => {
  expect(() => readSecretFile(saved(content, encoding))).toThrow(cause);
});

test.each(['\r\n', '\r', ' \n', '\t \r\n'])(
  'a checkpoint whose lines end in %j is read as it was signed',
  async (end) => {
    expect(await readHeld(saved(CHECKPOINT.replaceAll('\n', end)))).toEqual({ checkpoint: CHECKPOINT });
  },
);

test.each([
  ['', 'is empty'],
  ['{ "version": 1, "tracker": "ab', 'a receipt that was changed or cut short'],
  ['{ "version": 1 }', 'neither a receipt nor a checkpoint'],
])('%j is refused as evidence, with its cause', async (content, cause) => {
  await expect(readHeld(saved(content))).rejects.toThrow(cause);
});
