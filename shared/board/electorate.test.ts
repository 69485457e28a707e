import { describe, expect, it } from 'vitest';
import { eligibleVoters } from '../api/status.ts';
import { statusOf } from '../protocol/status.ts';
import { answer, QUESTION, TIMES } from '../testing/parties.ts';
import { openElection, PlayedElection } from '../testing/played-election.ts';
import { expectRefused } from '../testing/snapshot.ts';
import { electoratesOf } from './electorate.ts';

const definition = { contests: [{ ...QUESTION, quorum: '1/2' }] };

/** One of six is struck off before opening, and three after. One has voted. */
function struckOff(options) {
  const played = new PlayedElection({ guardians: 1, definition, ...options }).ceremony();
  played.cards = played.issue(6);
  played.revoke(played.cards.slice(5), 'struck-off').open();
  played.vote(played.cards[0], { question: answer('yes') });
  return played.revoke(played.cards.slice(2, 5), 'struck-off');
}

describe('striking off abstainers after opening', () => {
  it.each([
    ['makes no vote quorate', {}, 5, 'no-quorum'],
    ['shrinks the electorate if the manifest says so', { overrides: { keepStruckOff: false } }, 2, 'accepted'],
    ['shrinks it under the rules of version 1', { version: 1 }, 2, 'accepted'],
  ])('%s', async (_, options, eligible, outcome) => {
    const played = await struckOff(options).finish();
    expect(eligibleVoters(statusOf(played.state))).toBe(eligible);
    const { result } = await played.record().verify();
    expect(result.contests[0].total).toMatchObject({ turnout: { eligible }, outcome });
  });

  it('cannot be dated back by a server that moves its own entry', async () => {
    const played = new PlayedElection({ guardians: 1, definition }).ceremony();
    const cards = played.issue(3);
    played.open().revoke(cards.slice(1), 'struck-off').vote(cards[0], {});
    const record = (await played.finish()).record();
    const opened = record.texts.findIndex((text) => JSON.parse(text).type === 'opened');
    record.texts.splice(opened, 2, record.texts[opened + 1], record.texts[opened]);
    expect((await record.signCheckpoint().verify()).failures).toMatchObject([
      { party: 'server', message: expect.stringContaining('signs another box') },
    ]);
  });

  it('is undone by a replacement, which counts its voter once', () => {
    const played = struckOff();
    played.vote(played.replace(played.cards[2]), {});
    expect(played.state.cards.get(played.replace(played.cards[2]).printed.id).status).toBe('void');
    expect(electoratesOf(played.state)).toMatchObject([{ cards: 3, paper: 0, struckOff: 2 }]);
    expect(statusOf(played.state).withoutLiveCard).toEqual({ paper: 0, struckOff: 2 });
  });
});

it('a voter marked for paper stays eligible, and gets no card back', () => {
  const played = openElection({ guardians: 1, spare: 3, definition: { ...definition, paper: {} } });
  const [marked] = played.cards;
  const replacement = played.revoke([marked], 'paper').revoke([marked], 'struck-off').replace(marked);
  expect(played.state.cards.get(replacement.printed.id).status).toBe('void');
  expect(electoratesOf(played.state)).toMatchObject([{ cards: 2, paper: 1, struckOff: 0 }]);
});

it("a replacement cannot move a voter out of a contest's electorate", () => {
  const played = openElection({
    guardians: 1,
    definition: { ...definition, units: [{ id: 'north' }, { id: 'south' }] },
  });
  const { body } = played.drawBatch([{ unit: 'south' }], ([fresh]) => [
    { card: played.cards[0].printed.id, replacement: fresh.printed.id },
  ]);
  expectRefused(played, played.sign('registrar', 'cards', body), 'malformed', /another style or unit/);
});

it('a restore stands on the board until the close', () => {
  const played = openElection({ guardians: 1, definition });
  const times = { backupAt: TIMES.opens, at: TIMES.closes };
  expectRefused(played, played.sign('server', 'restored', { backupAt: times.at, at: times.backupAt }), 'malformed');
  played.post('server', 'restored', times);
  expect(statusOf(played.state).restorations).toEqual([times]);
  expectRefused(played.close(), played.sign('server', 'restored', times), 'out-of-turn');
});
