import { expect, test } from 'vitest';
import { range } from '../../lists.ts';
import { playElection } from '../../testing/played-election.ts';
import { marginOf } from '../counting.ts';
import { cast, contestOf, count, lot, people, seededBelow } from '../testing/contests.ts';
import { abridgeWriteIns } from './abridge.ts';

test('abridging keeps the winners, the margin, the size of a tie, and a name for every id, whatever is ruled', () => {
  const below = seededBelow('abridge');
  let abridged = 0;
  for (const round of range(150)) {
    const contest = contestOf('choose', { seats: 1 + (round % 3), choices: 1, writeIns: 1, candidates: people('ab') });
    const ballots = cast(contest, [
      [below(6), { candidates: ['a'] }],
      ...range(14).map((name) => [1 + below(4), { candidates: [], writeIns: [`Name ${name}`] }]),
    ]);
    const ids = count(contest, ballots).writeIns.map(({ id }) => id);
    const rulings = range(below(6)).map(() => ({
      type: ['merge-write-ins', 'reject-write-ins', 'assign-write-ins'][below(3)],
      contest: 'test',
      groups: [...new Set(range(1 + below(3)).map(() => ids[below(14)]))],
      candidate: 'b',
    }));
    if (round % 2) rulings.push(lot(...count(contest, ballots, rulings).tied.toReversed()));
    const whole = count(contest, ballots, rulings);
    const short = abridgeWriteIns(whole, contest.seats, 2);
    if (!short.unlisted) continue;
    abridged++;
    expect(short.writeIns.length).toBeLessThanOrEqual(contest.seats + 4);
    expect([short.winners, marginOf(contest, short)]).toEqual([whole.winners, marginOf(contest, whole)]);
    expect([short.tied.length + short.unlisted.tied, short.tied.length > 0]).toEqual([
      whole.tied.length,
      whole.tied.length > 0,
    ]);
    expect(short.writeIns.length + short.unlisted.groups).toBe(14);
    const named = ['a', 'b', null, ...short.writeIns.map(({ id }) => id)];
    const used = [...short.winners, ...short.tied, ...short.writeIns.map(({ countsFor }) => countsFor)];
    expect(used.filter((id) => !named.includes(id))).toEqual([]);
  }
  expect(abridged).toBeGreaterThan(100);
});

test('names that a result does not list can be merged into a winner, and the record verifies', async () => {
  const contest = { id: 'test', kind: 'approval', title: 'Chair', writeIns: 10, candidates: people('a') };
  const written = range(12).map((voter) => range(10).map((line) => `Name ${line} ${voter}`));
  const played = await playElection({
    guardians: 1,
    overrides: { quorum: 1 },
    definition: { contests: [contest] },
    votes: written.map((writeIns, voter) => ({
      test: { kind: 'approval', candidates: voter < 3 ? ['a'] : [], writeIns },
    })),
  });
  const { total } = played.state.result.contests[0];
  expect(total).toMatchObject({ winners: ['a'], unlisted: { groups: 19, ballots: 19, open: 19, tied: 0 } });

  const [signed] = played.manifest.contests;
  const nines = count(
    signed,
    cast(
      signed,
      range(12).map((voter) => [1, { candidates: [], writeIns: [`Name 9 ${voter}`] }]),
    ),
  );
  const groups = nines.writeIns.map(({ id }) => id);
  expect(total.writeIns.filter(({ id }) => groups.includes(id))).toEqual([]);
  const merge = { type: 'merge-write-ins', contest: 'test', groups };
  await played.publish([merge]);
  const ruled = played.state.result.contests[0].total;
  expect([ruled.winners, ruled.writeIns.find(({ id }) => id === groups[0]).text]).toEqual([[groups[0]], 'Name 9 0']);
  expect((await played.record().verify()).failures).toEqual([]);

  await played.publish([merge, { type: 'reject-write-ins', contest: 'test', groups: ['write-in-nobody'] }]);
  expect((await played.record().verify()).failures[0].message).toContain('no group of write-ins');
});
