import { describe, expect, test } from 'vitest';
import { shuffleOf } from '@tabella/shared/tally/shuffle/state';
import { QUESTION, TIMES } from '@tabella/shared/testing/parties';
import { openElection, PlayedElection } from '@tabella/shared/testing/played-election';
import { extensionSteps } from '../../steps/closing-steps.ts';
import { nextSteps } from './next-steps.ts';

const closes = Date.parse(TIMES.closes);

function steps(played, id, { consents = [], verdicts = [], ...rest } = {}) {
  const knowledge = { id, now: closes, sawCloseAt: closes, shuffleVerdicts: new Map(verdicts), ...rest };
  const hasConsent = (subject) => consents.includes(subject.split('/')[1]);
  const view = { ...knowledge, hasConsent };
  return [...extensionSteps(played.state, view), ...nextSteps(played.state, view)].map(({ action, needs }) =>
    needs ? `${action} after ${needs.subject.split('/')[1]}` : action,
  );
}

const election = (ballots, overrides = {}) =>
  openElection({ votes: Array(ballots).fill({}), definition: { contests: [QUESTION], minimumListSize: 5 }, overrides });

test('takes each round of the ceremony once, when the round before is complete', () => {
  const played = new PlayedElection();
  expect(steps(played, 'guardian-1')).toEqual(['commit']);
  played.post('guardian-1', 'key-commitment', { hash: '0'.repeat(64) });
  expect(steps(played, 'guardian-1')).toEqual([]);
  expect(steps(new PlayedElection().share(), 'guardian-1')).toEqual(['confirm-keys']);
  expect(steps(new PlayedElection().ceremony(), 'guardian-1')).toEqual([]);
});

test('consents to an extension only before the close, and only with its operator', () => {
  const played = election(0);
  played.post('server', 'extension', { closesAt: '2099-01-01T00:00:00Z' });
  expect(steps(played, 'guardian-1', { now: closes - 1 })).toEqual(['extend after extension']);
  expect(steps(played, 'guardian-1', { now: closes })).toEqual([]);
});

describe('the box', () => {
  test('is signed once, at the closing time by its own clock', () => {
    const played = election(1).close().endCards();
    expect(steps(played, 'guardian-1', { sawCloseAt: undefined })).toEqual(['note-close']);
    expect(steps(played, 'guardian-1', { sawCloseAt: closes - 5000, now: closes - 1 })).toEqual([]);
    expect(steps(played, 'guardian-1', { sawCloseAt: closes - 5000 })).toEqual(['sign-box']);
    played.post('guardian-1', 'box', { hash: played.state.closed.box });
    expect(steps(played, 'guardian-1')).toEqual([]);
  });

  test('of a server that closed early and lied about the time needs consent, however long it waits', () => {
    const played = election(1).close().endCards();
    const late = { sawCloseAt: closes - 3_600_000, now: closes + 3_600_000 };
    expect(steps(played, 'guardian-1', late)).toEqual(['sign-box after early-close']);
    expect(steps(played, 'guardian-1', { ...late, consents: ['early-close'] })).toEqual(['sign-box']);
  });

  test("closed early by an official needs the operator's consent, except in one-machine mode", () => {
    expect(steps(election(1).close(TIMES.opens).endCards(), 'guardian-1')).toEqual(['sign-box after early-close']);
    expect(steps(election(1, { oneMachine: true }).close(TIMES.opens).endCards(), 'guardian-1')).toEqual(['sign-box']);
  });

  test('waits for the registrar, and one consent does not stand for the other', () => {
    const played = election(1).close(TIMES.opens);
    expect(steps(played, 'guardian-1', { consents: ['without-registrar'] })).toEqual(['sign-box after early-close']);
    expect(steps(played, 'guardian-1', { consents: ['early-close'] })).toEqual(['sign-box after without-registrar']);
  });
});

describe('a list', () => {
  async function mixedBy(guardians, ballots = 5) {
    const played = election(ballots).close().endCards().signBox();
    const [list] = shuffleOf(played.state).lists;
    const indices = [];
    for (const id of guardians) indices.push(await played.shuffle(list, id));
    return { played, list, indices, proven: indices.map((index) => [index, true]) };
  }

  test('is mixed only on top of shuffles that the guardian has verified', async () => {
    const { played, indices, proven } = await mixedBy(['guardian-1']);
    expect(steps(played, 'guardian-2')).toEqual([]);
    played.post('server', 'mix-turn', { list: 0, keep: 1, guardian: 'guardian-2' });
    expect(steps(played, 'guardian-2')).toEqual(['verify']);
    expect(steps(played, 'guardian-2', { verdicts: proven })).toEqual(['mix']);
    expect(steps(played, 'guardian-2', { verdicts: [[indices[0], false]] })).toEqual(['complain']);
  });

  test('is not decrypted before a quorum has mixed it', async () => {
    const { played, proven } = await mixedBy(['guardian-1', 'guardian-2']);
    played.post('server', 'decryption-request', { list: 0 });
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual([]);
    expect(steps(played, 'guardian-4', { verdicts: proven })).toEqual([]);
  });

  test('is decrypted once, and only when every other shuffle is verified', async () => {
    const { played, list, indices, proven } = await mixedBy(['guardian-1', 'guardian-2', 'guardian-3']);
    expect(steps(played, 'guardian-1', { verdicts: proven.slice(0, 2) })).toEqual(['verify']);
    expect(steps(played, 'guardian-1', { verdicts: proven.slice(1) })).toEqual(['decrypt']);
    expect(steps(played, 'guardian-4', { verdicts: proven })).toEqual([]);

    played.post('guardian-2', 'shuffle-complaint', { list: 0, shuffle: indices[2] });
    expect(steps(played, 'guardian-2', { verdicts: [...proven, [indices[2], false]] })).toEqual([]);
    await played.decrypt(list, 'guardian-1');
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual([]);
  });

  test('below the minimum is decrypted only with a consent that names it and its size', async () => {
    const { played, proven } = await mixedBy(['guardian-1', 'guardian-2', 'guardian-3'], 4);
    expect(
      nextSteps(played.state, { id: 'guardian-1', shuffleVerdicts: new Map(proven), hasConsent: () => false }),
    ).toMatchObject([
      {
        action: 'list-consent',
        needs: {
          subject: 'test/small-list/0/4-ballots',
          message: expect.stringContaining('"Build the bridge?" has only 4 ballots'),
        },
      },
    ]);
    for (const id of ['guardian-1', 'guardian-2']) played.post(id, 'list-consent', { list: 0 });
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual([]);
    played.post('guardian-4', 'list-consent', { list: 0 });
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual(['decrypt']);
  });

  test('that is withheld is only confirmed to be so', async () => {
    const { played, proven } = await mixedBy(['guardian-1', 'guardian-2', 'guardian-3'], 4);
    played.post('server', 'withheld', { list: 0 });
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual(['withheld-confirmation']);
    played.post('guardian-1', 'withheld-confirmation', { list: 0 });
    expect(steps(played, 'guardian-1', { verdicts: proven })).toEqual([]);
  });

  test.each([
    [1, ['decrypt after small-lists'], { subject: 'small-lists' }],
    [2, [], { subject: 'small-list', list: 0 }],
  ])('on one machine, under version %i, waits for the consent of officials', async (version, waiting, consent) => {
    const definition = { contests: [QUESTION], minimumListSize: 5 };
    const played = openElection({ votes: [{}], guardians: 1, version, definition, overrides: { oneMachine: true } });
    await played.shuffle(shuffleOf(played.close().endCards().signBox().state).lists[0], 'guardian-1');
    expect(steps(played, 'guardian-1')).toEqual(waiting);
    played.post('server', 'consent', consent);
    expect(steps(played, 'guardian-1')).toEqual(['decrypt']);
  });
});

test('on one machine, makes no key under weak safeguards until officials have accepted them', () => {
  const played = new PlayedElection({ acceptsWeakness: false, overrides: { oneMachine: true } });
  expect(steps(played, 'guardian-1')).toEqual([]);
  played.post('server', 'consent', { subject: 'weak-safeguards' });
  expect(steps(played, 'guardian-1')).toEqual(['commit']);
});

test.each([
  [true, ['extend']],
  [false, []],
])('after a restore that came too late, extends past the closing time only on one machine (%s)', (oneMachine, due) => {
  const played = election(0, { oneMachine });
  played.post('server', 'extension', { closesAt: '2099-01-01T00:00:00Z' });
  expect(steps(played, 'guardian-1')).toEqual([]);
  played.post('server', 'restored', { backupAt: TIMES.opens, at: TIMES.closes });
  expect(steps(played, 'guardian-1')).toEqual(due);
});
