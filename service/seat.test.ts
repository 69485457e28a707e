import { expect, test } from 'vitest';
import { roleOf } from '@tabella/shared/election/manifest';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { playedSeat } from './testing/played-seat.ts';

const played = new PlayedElection({ guardians: 2 });
const idle = () => ({ duties: () => [] });

test('a party joins an election whose authorities it trusts', async () => {
  const { seat } = await playedSeat(played, 'guardian-1', idle);
  await seat.copy.catchUp();
  expect(seat.copy.size).toBe(1);
});

test.each([
  ['the manifest leaves it out', 'guardian-3', {}, "not in the election's manifest"],
  ['the manifest has another one-machine mode', 'guardian-1', { oneMachine: true }, 'one-machine mode is off'],
  ['it asked for another election', 'guardian-1', { electionId: 'other' }, "another election's manifest"],
  [
    'it trusts the registrar only as a guardian',
    'guardian-1',
    { trustedAs: (id) => (id === 'registrar' ? 'guardian' : roleOf(id)) },
    'has not approved every authority',
  ],
])('it stores nothing if %s', async (_, id, options, cause) => {
  const { seat } = await playedSeat(played, id, idle, options);
  await expect(seat.copy.catchUp()).rejects.toThrow(cause);
  expect(seat.copy.size).toBe(0);
});
