import { expect, test } from 'vitest';
import { TIMES } from '../../testing/parties.ts';
import { openElection } from '../../testing/played-election.ts';
import { newlySpent } from './spent-keystore.ts';

test.each([
  [2, [0, 1], [0, 1, 2]],
  [1, [1], [1, 2]],
])('in version %d, `k` is kept only while its client needs it', async (version, whileOpen, afterClose) => {
  const played = openElection({ version, guardians: 1, spare: 0 });
  const cards = played.issue(3);
  const spent = () =>
    newlySpent(played.state, new Set())
      .map((id) => cards.findIndex(({ printed }) => printed.id === id))
      .sort();
  expect(cards.map(({ locked }) => 'receiptKeystore' in locked)).toEqual(Array(3).fill(version > 1));
  expect(spent()).toEqual([]);
  played.vote(cards[0]);
  played.revoke([cards[1]], 'struck-off');
  expect(spent()).toEqual(whileOpen);
  played.close();
  expect(spent()).toEqual(afterClose);
  played.state.publishedAt = TIMES.closes;
  expect(spent()).toEqual([0, 1, 2]);
});
