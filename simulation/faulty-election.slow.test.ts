/** The simulation itself: it replays, and it notices what it is there to notice. */
import { beforeAll, describe, expect, test } from 'vitest';
import { MemoryStore } from '@tabella/shared/party/memory-store';
import { answer } from '@tabella/shared/testing/parties';
import { simulateElection } from './faulty-election.ts';
import { failuresIn } from './invariants.ts';

const simulate = (options) => simulateElection({ suite: 'ristretto255' }, '3', { intensity: 0.2, ...options });
let sound;
beforeAll(async () => void (sound = await simulate()));

test('one seed gives the same trace twice, down to the root of the board', async () => {
  expect([sound.failures, sound.trace.some((line) => line.includes('ends with'))]).toEqual([[], true]);
  expect(sound.crashes.length).toBeGreaterThan(0);
  expect((await simulate()).trace).toEqual(sound.trace);
});

/** Acknowledges a lock from a cache, and writes the cache out with the twentieth transaction after it. */
function withLateLocks(_id, disk) {
  const [cache, locks] = [new MemoryStore().table('locks'), disk.table('locks')];
  let sinceLock = 0;
  const cached = {
    get: (key) => cache.get(key) ?? locks.get(key),
    putSync(key, value) {
      cache.putSync(key, value);
      sinceLock = 0;
    },
  };
  return {
    ...Object.fromEntries(['readBlob', 'streamBlob', 'writeBlob'].map((name) => [name, disk[name].bind(disk)])),
    files: disk.files,
    table: (name) => (name === 'locks' ? cached : disk.table(name)),
    write(action) {
      if (++sinceLock === 20) for (const { key, value } of cache.getRange()) locks.putSync(key, value);
      return disk.write(action);
    },
  };
}

test('it catches a store that acknowledges a lock before that is durable', async () => {
  const { failures } = await simulate({ storeOn: withLateLocks });
  expect(failures).toContainEqual(expect.stringMatching(/^guardian-\d answered, and its table "locks" lacks/));
});

const ABSENT = { party: 'guardian-2', message: 'The server passed it over, as absent, in mixing list 0.' };
const passedOverDuring =
  (outage) =>
  ({ report }) => ({
    report: { ...report, blamed: [ABSENT] },
    passedOver: new Map([['guardian-2', { from: 100, to: 200 }]]),
    outages: [{ id: 'guardian-2', cause: 'crashes', from: 50, to: 150, ...outage }],
  });

test.each([
  [
    'a ballot that left the board',
    ({ entries, finalised }) => ({ entries: entries.with(finalised[0].receipt.index, '') }),
    'board 0 times',
  ],
  [
    'a ballot that is there twice',
    ({ entries, finalised }) => ({ entries: [...entries, finalised[0].receipt.entry] }),
    'board 2 times',
  ],
  ['a counted ballot that nobody finalised', () => ({ finalised: [] }), 'not those that were finalised'],
  [
    'ballots that were counted for another answer',
    ({ finalised }) => ({
      finalised: finalised.map((vote) => ({
        ...vote,
        choices: [answer(finalised[0].choices[0].answer === 'yes' ? 'no' : 'yes')],
      })),
    }),
    'not those that were finalised',
  ],
  [
    'a card with two receipts',
    ({ finalised }) => ({ finalised: finalised.map((vote) => ({ ...vote, card: finalised[0].card })) }),
    'cast two ballots',
  ],
  [
    'blame for cheating',
    ({ report }) => ({ report: { ...report, blamed: [{ party: 'server', message: 'It lied.' }] } }),
    'blames server',
  ],
  ['a guardian called absent that was back by then', passedOverDuring({ to: 60 }), 'blames guardian-2'],
  [
    'a guardian called absent for a pause of the server',
    passedOverDuring({ id: 'server', cause: 'freezes' }),
    'blames guardian-2',
  ],
])('it notices %s', (_, change, failure) => {
  expect(failuresIn({ ...sound.evidence, ...change(sound.evidence) }).join()).toContain(failure);
});

test('it lets the record name a guardian that was down when its turn came', () => {
  expect(failuresIn({ ...sound.evidence, ...passedOverDuring({})(sound.evidence) })).toEqual([]);
});

describe('by link', () => {
  let evidence;
  beforeAll(async () => {
    const scheme = { suite: 'ristretto255', casting: 'link', guardiansAway: true };
    ({ evidence } = await simulateElection(scheme, '3', { intensity: 0 }));
  });

  test('voters vote again, and all holds', () => {
    expect(failuresIn(evidence)).toEqual([]);
    expect(evidence.report.superseded).toBeGreaterThanOrEqual(2);
  });

  test("it notices a count of a voter's earlier ballot", () => {
    const last = evidence.finalised.at(-1);
    const choices = [answer(last.choices[0].answer === 'yes' ? 'no' : 'yes')];
    const [index, entries] = [evidence.entries.length, [...evidence.entries, 'later']];
    const later = { ...last, choices, receipt: { tracker: 'later', index, entry: 'later' } };
    const report = { ...evidence.report, superseded: evidence.report.superseded + 1 };
    expect(failuresIn({ ...evidence, entries, report, finalised: [later, ...evidence.finalised] })).toEqual([
      expect.stringContaining('not those that were finalised'),
    ]);
  });

  test('it notices a record that hides how many were superseded', () => {
    const report = { ...evidence.report, superseded: 0 };
    expect(failuresIn({ ...evidence, report })).toEqual([expect.stringContaining('said to be superseded')]);
  });
});
