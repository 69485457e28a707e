import { setImmediate as tick } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { range } from '../lists.ts';
import { openElection } from '../testing/played-election.ts';
import { referenceTo } from './environment.ts';
import { mapLimited } from './runner.ts';

it('mapLimited keeps the order, and the limit', async () => {
  let [running, most] = [0, 0];
  const doubled = await mapLimited(range(10), 3, async (item) => {
    most = Math.max(most, ++running);
    for (let wait = item % 4; wait < 4; wait++) await tick();
    running--;
    return 2 * item;
  });
  expect([doubled, most]).toEqual([range(10).map((item) => 2 * item), 3]);
});

it('mapLimited starts nothing after an error', async () => {
  const started = [];
  const mapped = mapLimited(range(10), 2, async (item) => {
    started.push(item);
    if (item === 1) throw new Error('Broken');
    await tick();
  });
  await expect(mapped).rejects.toThrow('Broken');
  for (let wait = 0; wait < 3; wait++) await tick();
  expect(started).toEqual([0, 1]);
});

it("a task takes plain data, and one election's set-up cannot be cached under another's fingerprint", () => {
  const [one, other] = ['one', 'other'].map((id) => openElection({ guardians: 1, spare: 0, overrides: { id } }));
  const mislabelled = { ...referenceTo(other.election), fingerprint: one.election.fingerprint };
  one.task('checkCards', { election: mislabelled, cards: [] });
  const input = structuredClone({ election: referenceTo(one.election), cards: [one.issue(1)[0].published] });
  expect(one.task('checkCards', input)).toEqual([undefined]);
  expect(other.task('checkCards', { cards: input.cards })).toMatchObject([{ check: 'card' }]);
});
