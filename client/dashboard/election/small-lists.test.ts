import { expect, test } from 'vitest';
import { statusOf } from '@tabella/shared/protocol/status';
import { answer, COUNCIL, picks, QUESTION } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { PlayedOnions } from '@tabella/shared/testing/played-onions';
import { countAwaits } from '../status/stages.ts';
import { smallListsOf } from './small-lists.ts';

const definition = {
  contests: [QUESTION, COUNCIL],
  styles: [
    { id: 'all', contests: ['question'] },
    { id: 'few', contests: ['question', 'council'] },
  ],
  minimumListSize: 2,
};

function closed(played, styles) {
  const cards = played.issue(styles.map((style) => ({ style })));
  played.open();
  for (const card of cards) played.vote(card, { question: answer('yes'), council: picks('a') });
  return played.close().endCards();
}

const guardian = (waiting) => ({ id: 'guardian-1', name: 'Guardian', reachable: true, fault: null, waiting });
const awaited = ({ state }, waiting = []) => countAwaits({ status: statusOf(state), parties: [guardian(waiting)] }, 0);

test.each([
  [2, true, 'small-lists'],
  [2, false, 'small-lists'],
  [1, true, 'small-lists'],
  [1, false, 'others'],
])('under version %i (one machine: %s) a small contest waits for %s', (version, oneMachine, expected) => {
  const played = new PlayedElection({ guardians: 1, definition, version, overrides: { oneMachine } }).ceremony();
  closed(played, ['all', 'all', 'few']).signBox();
  expect(awaited(played, [{ subject: 'test/small-lists', message: 'Open it?' }])).toBe(expected);
  expect(smallListsOf(statusOf(played.state))).toEqual([
    { number: 1, ballots: 1, contests: ['council'], unit: null, lost: ['council'] },
  ]);
});

test('withholding onions loses the contests that no other list is left to decide', async () => {
  const options = { guardians: 1, auditors: 1, overrides: { oneMachine: true } };
  const played = await new PlayedOnions({ ...options, definition: { ...definition, tripWires: 1 } }).run();
  await closed(played, ['all', 'few']).run();
  const lost = () => smallListsOf(statusOf(played.state)).map((list) => [list.number, list.lost]);
  expect(lost()).toEqual([
    [0, []],
    [1, ['council']],
  ]);
  played.post('server', 'withheld', { list: 0 });
  expect([lost(), awaited(played)]).toEqual([[[1, ['question', 'council']]], 'small-lists']);
  played.post('server', 'consent', { subject: 'small-list', list: 1 });
  expect([lost(), awaited(played)]).toEqual([[], undefined]);
});
