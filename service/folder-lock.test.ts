import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockFolder } from './folder-lock.ts';
import { race } from './testing/race.ts';
import { scratchFolder } from './testing/scratch.ts';

test('a taken folder is refused by name, however long its path, until it is released', async () => {
  const folder = join(scratchFolder(), 'a'.repeat(200), 'b'.repeat(200));
  const lock = await lockFolder(folder, 'a guardian');
  for (const spelling of [folder, `${folder}/x/..`]) {
    await expect(lockFolder(spelling, 'the registrar')).rejects.toMatchObject({
      refusal: { refused: 'conflict', message: expect.stringContaining(`The folder ${folder} is in use`) },
    });
  }
  await lock.release();
  await (await lockFolder(folder, 'the registrar')).release();
});

test('releasing twice does not release the next holder', async () => {
  const folder = scratchFolder();
  const first = await lockFolder(folder, 'a guardian');
  await first.release();
  const second = await lockFolder(folder, 'the registrar');
  await first.release();
  await expect(lockFolder(folder, 'a guardian')).rejects.toThrow('is in use');
  await second.release();
});

test('of processes that start at once one gets the folder, and its crash frees it', async () => {
  const folder = join(scratchFolder(), 'new');
  const { contenders, answers } = await race(4, 'lock', folder);
  expect(answers.toSorted()).toEqual(['conflict', 'conflict', 'conflict', 'locked']);
  const winner = contenders[answers.indexOf('locked')];
  const named = process.platform === 'win32' ? 'another process' : `a contender (process ${winner.child.pid})`;
  await expect(lockFolder(folder, 'a guardian')).rejects.toThrow(named);
  await winner.crash();
  await (await lockFolder(folder, 'a guardian')).release();
});
