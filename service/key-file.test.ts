import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createKeyFile, readPublicIdentity } from './key-file.ts';
import { scratchFolder } from './testing/scratch.ts';

test('a key file is read as an editor saved it, and a damaged one is refused with the cause', async () => {
  const folder = scratchFolder();
  const { keys } = await createKeyFile(folder, { role: 'guardian', name: 'Guardian' }, 'seven lamps in a row');
  const whole = readFileSync(join(folder, 'key.json'), 'utf8');
  const reading = (text) => () => {
    writeFileSync(join(folder, 'key.json'), text);
    return readPublicIdentity(folder, 'guardian').keys;
  };

  expect(reading(`\uFEFF${whole.replaceAll('\n', '\r\n')}`)()).toEqual(keys);
  for (const text of ['', whole.slice(0, -20)]) expect(reading(text)).toThrow('is empty, cut short or not JSON');
  expect(reading(whole.replace('"version": 1', '"version": 2'))).toThrow('reads version 1 only');
});
