import { expect, test } from 'vitest';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { range } from '@tabella/shared/lists';
import { readRollOnThread } from './roll-thread.ts';

const HEAP_MIB = 64;
const rollOf = (count) =>
  utf8(['name,email', ...range(count).map((index) => `Voter ${index},v${index}@example.org`)].join('\n'));

test('a roll that outgrows its thread is refused, and the next is read', async () => {
  expect(await readRollOnThread(rollOf(400_000), {}, HEAP_MIB)).toMatchObject({
    refused: 'too-large',
    message: expect.stringContaining('too much memory'),
  });
  expect(await readRollOnThread(rollOf(3), {}, HEAP_MIB)).toMatchObject({ rows: { voters: 3 } });
});
