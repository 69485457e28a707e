import { expect, test } from 'vitest';
import { shuffleOf } from '@tabella/shared/tally/shuffle/state';
import { QUESTION } from '@tabella/shared/testing/parties';
import { openElection } from '@tabella/shared/testing/played-election';
import { nextTurn } from './mix-turns.ts';

async function mixedBy(...guardians) {
  const played = openElection({ votes: [{}], definition: { contests: [QUESTION] } })
    .close()
    .endCards()
    .signBox();
  const [list] = shuffleOf(played.state).lists;
  for (const id of guardians) await played.shuffle(list, id);
  const next = ({ away = [], ...seen } = {}) => {
    const observations = {
      falseDecryptions: new Set(),
      overdue: false,
      isReady: () => true,
      isAway: (id) => away.includes(id),
      ...seen,
    };
    const draft = nextTurn(played.state, list, observations);
    if (draft) played.post('server', draft.type, draft.body);
    return draft?.type === 'mix-turn' ? `${draft.body.guardian} after ${draft.body.keep}` : draft?.type;
  };
  const complain = (id, link) => played.post(id, 'shuffle-complaint', { list: 0, shuffle: link.index });
  return { played, list, next, complain };
}

test('asks the next guardian, and waits for it', async () => {
  const { next } = await mixedBy('guardian-1');
  expect([next(), next()]).toEqual(['guardian-2 after 1', undefined]);
});

test('passes over one that is away, and asks one that was only slow again', async () => {
  const { next, list } = await mixedBy('guardian-1', 'guardian-2');
  expect(next()).toBe('guardian-3 after 2');
  expect(next({ overdue: true })).toBe('guardian-4 after 2');
  expect(next({ away: ['guardian-4'] })).toBe('guardian-3 after 2');
  expect(next({ away: ['guardian-3', 'guardian-4'] })).toBeUndefined();
  expect(list.skipped).toEqual(['guardian-3', 'guardian-4']);
});

test('cuts a false shuffle from the chain, and leaves its author out', async () => {
  const { played, list, next, complain } = await mixedBy('guardian-1', 'guardian-2');
  complain('guardian-3', list.chain[1]);
  expect(next({ falseShuffle: list.chain[1] })).toBe('guardian-3 after 1');
  await played.shuffle(list, 'guardian-3');
  expect(next()).toBe('guardian-4 after 2');
});

test('does not ask a guardian that complained of a true shuffle', async () => {
  const { list, next, complain } = await mixedBy('guardian-1');
  next();
  complain('guardian-2', list.chain[0]);
  expect(next()).toBe('guardian-3 after 1');
});

test.each([
  ['is away', { away: ['guardian-2'] }],
  ['is overdue', { overdue: true }],
  ['decrypted falsely', { falseDecryptions: new Set(['guardian-1']) }],
])('asks the others to decrypt, once, when a guardian of the chain %s', async (_, seen) => {
  const { played, list, next } = await mixedBy('guardian-1', 'guardian-2', 'guardian-3');
  await played.decrypt(list, 'guardian-1');
  expect([next({ away: ['guardian-1', 'guardian-4'] }), next(seen), next(seen)]).toEqual([
    undefined,
    'decryption-request',
    undefined,
  ]);
});
