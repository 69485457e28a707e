import { expect, test } from 'vitest';
import { askedAboutSafeguards, missedParties, requestsOf } from './awaited.ts';

const IDS = ['registrar', 'guardian-1', 'guardian-2', 'guardian-3', 'guardian-4'];

function oversight({ phase = 'open', away = [], waiting = {}, oneMachine = false, auditors, runs, link = null } = {}) {
  const parties = [...IDS, ...(auditors ? ['auditor-1'] : [])].map((id) => ({
    id,
    name: id.toUpperCase(),
    reachable: !away.includes(id),
    waiting: (waiting[id] ?? []).map((subject) => ({ subject, message: `${subject}?` })),
  }));
  const authorities = { registrar: {}, guardians: IDS.slice(1).map(() => ({ runs })), auditors };
  const manifest = { suite: 'ristretto255', casting: link ? 'link' : undefined, quorum: 3, oneMachine, authorities };
  return {
    status: { id: 'vote', phase, result: null, link, closedAt: phase === 'counting' ? 'then' : null, manifest },
    parties,
  };
}

test('each question names everyone who owes its answer', () => {
  const waiting = { 'guardian-1': ['drill', 'vote/small-lists'], 'guardian-3': ['drill', 'restored/then'] };
  expect(requestsOf(oversight({ waiting }))).toEqual([
    { restored: false, message: 'drill?', names: ['GUARDIAN-1', 'GUARDIAN-3'] },
    { restored: false, message: 'vote/small-lists?', names: ['GUARDIAN-1'] },
    { restored: true, message: 'restored/then?', names: ['GUARDIAN-3'] },
  ]);
  expect(requestsOf(oversight({ waiting, oneMachine: true })).map(({ message }) => message)).toEqual([
    'drill?',
    'restored/then?',
  ]);
});

test('names the operators who have yet to accept weak safeguards', () => {
  const waiting = { 'guardian-1': ['drill'], 'guardian-2': ['vote/weak-safeguards/list-size-1'] };
  expect(askedAboutSafeguards(oversight({ waiting }))).toEqual(['GUARDIAN-2']);
});

test.for([
  [{ away: ['registrar', 'guardian-2'] }, []],
  [{ away: ['guardian-2', 'guardian-4'] }, ['GUARDIAN-2', 'GUARDIAN-4']],
  [{ away: ['guardian-2'], phase: 'ceremony' }, ['GUARDIAN-2']],
  [{ away: ['auditor-1'], auditors: [{}] }, ['AUDITOR-1']],
  [{ away: ['guardian-2', 'guardian-4'], phase: 'stopped' }, []],
])('with %j it misses %j', ([given, missed]) => expect(missedParties(oversight(given))).toEqual(missed));

test.each([
  ['on-visits', 'ceremony', []],
  ['on-visits', 'open', []],
  ['on-visits', 'counting', []],
  ['apart', 'open', []],
  ['apart', 'counting', ['GUARDIAN-1', 'GUARDIAN-2']],
])('by link, guardians that run %s and are away in the phase %s are missed: %j', (runs, phase, missed) => {
  const away = ['guardian-1', 'guardian-2'];
  expect(missedParties(oversight({ link: { wordsConfirmedBy: IDS }, runs, phase, away }))).toEqual(missed);
});

test('by link, no vote is taken without the registrar, and a visiting guardian has no operator', () => {
  const given = { link: { wordsConfirmedBy: IDS }, runs: 'on-visits' };
  expect(missedParties(oversight({ ...given, away: ['registrar'] }))).toEqual(['REGISTRAR']);
  expect(requestsOf(oversight({ ...given, waiting: { 'guardian-1': ['vote/words/abc'] } }))).toEqual([]);
});
