import { describe, expect, test } from 'vitest';
import { checkRuling } from './check-ruling.ts';
import { marksOf } from './contest.ts';
import { cast, contestOf, count, lot, party, people } from './testing/contests.ts';

test.each([
  [{}, 5, 4, 'accepted'],
  [{}, 4, 4, 'rejected'],
  [{ majority: 'absolute', denominator: 'valid-and-blank' }, 6, 4, 'rejected'],
  [{ majority: 'absolute', denominator: 'valid-and-blank' }, 7, 4, 'accepted'],
  [{ majority: 'absolute', denominator: 'cast' }, 7, 4, 'rejected'],
  [{ majority: 'absolute', denominator: 'eligible' }, 15, 0, 'rejected'],
  [{ majority: 'absolute', denominator: 'eligible' }, 16, 0, 'accepted'],
  [{ majority: 'qualified', denominator: 'valid', threshold: '2/3' }, 8, 4, 'accepted'],
  [{ majority: 'qualified', denominator: 'valid', threshold: '66.67%' }, 8, 4, 'rejected'],
  [{ majority: 'qualified', denominator: 'eligible', threshold: '10%' }, 8, 9, 'rejected'],
  [{ quorum: '40%' }, 5, 4, 'accepted'],
  [{ quorum: '40%' }, 5, 3, 'no-quorum'],
])('a referendum with %j, %i Yes, %i No, 2 blank and 1 invalid of 30 is %s', (rules, yes, no, outcome) => {
  const contest = contestOf('referendum', rules);
  const ballots = cast(contest, [
    [yes, { answer: 'yes' }],
    [no, { answer: 'no' }],
    [2, { answer: 'blank' }],
  ]);
  expect(count(contest, [...ballots, undefined], [], 30)).toMatchObject({ yes, no, outcome });
});

test('a tie for the last seat waits for a lot over exactly those tied, which is drawn once', () => {
  const contest = contestOf('approval', { seats: 2, candidates: people('abcd') });
  const ballots = cast(contest, [
    [2, { candidates: ['a', 'b', 'c'] }],
    [1, { candidates: ['a', 'd'] }],
  ]);
  const tied = count(contest, ballots);
  expect(tied).toMatchObject({ winners: ['a'], tied: ['b', 'c'], tiedFor: 'seat' });
  for (const wrong of [lot('b', 'd'), lot('b', 'b'), lot('b', 'c', 'd')]) {
    expect(checkRuling(contest, tied, wrong).message).toMatch(/exactly those who are tied/);
    expect(count(contest, ballots, [wrong])).toEqual(tied);
  }
  expect(checkRuling(contest, tied, { ...lot('c', 'b'), contest: 'other' }).message).toMatch(/not for contest/);
  const settled = count(contest, ballots, [lot('c', 'b'), lot('b', 'c')]);
  expect(settled).toMatchObject({ winners: ['a', 'c'], tied: [], tiedFor: null });
  expect(checkRuling(contest, settled, lot('b', 'c')).message).toMatch(/no tie/);
});

describe('write-ins', () => {
  const contest = contestOf('choose', { choices: 2, writeIns: 2, candidates: people('ab') });
  const ballots = cast(contest, [
    [3, { candidates: ['a'] }],
    [2, { candidates: [], writeIns: ['Zoë Example'] }],
    [1, { candidates: [], writeIns: [' ZOE\u0308\u00a0 exam\u00adple', 'Z. Example'] }],
    [1, { candidates: [], writeIns: ['Z. Example'] }],
    [1, { candidates: ['b'], writeIns: ['Bee'] }],
  ]);
  const open = count(contest, ballots);
  const [zoe, short, bee] = open.writeIns.map(({ id }) => id);
  const ruling = (verb, groups, more) => ({ type: `${verb}-write-ins`, contest: 'test', groups, ...more });
  const votesAfter = (...rulings) =>
    Object.fromEntries(count(contest, ballots, rulings).votes.map(({ candidate, votes }) => [candidate, votes]));

  test('are grouped under their commonest spelling, by an id that lasts', () => {
    expect(open.writeIns.map(({ text, ballots }) => [text, ballots])).toEqual([
      ['Zoë Example', 3],
      ['Z. Example', 2],
      ['Bee', 1],
    ]);
    expect(open.tied).toEqual(['a', zoe]);
    expect(count(contest, ballots.slice(-1)).writeIns[0].id).toBe(bee);
  });

  test('give a candidate one vote a ballot, however they are ruled on', () => {
    expect(votesAfter(ruling('merge', [zoe, short]))).toEqual({ a: 3, b: 1, [zoe]: 4, [bee]: 1 });
    expect(votesAfter(ruling('assign', [bee, short], { candidate: 'b' }))).toEqual({ a: 3, b: 3, [zoe]: 3 });
    expect(count(contest, ballots, [ruling('merge', [zoe, short])]).winners).toEqual([zoe]);
  });

  test('follow the group that they were merged into, and can be ruled on again', () => {
    const rulings = [ruling('merge', [zoe, short]), ruling('reject', [zoe])];
    expect(votesAfter(...rulings)).toEqual({ a: 3, b: 1, [bee]: 1 });
    expect(votesAfter(...rulings, ruling('merge', [short]))).toEqual({ a: 3, b: 1, [short]: 2, [bee]: 1 });
  });

  test('are ruled on only if they exist', () => {
    expect(checkRuling(contest, open, ruling('assign', [bee], { candidate: 'b' }))).toBeUndefined();
    expect(checkRuling(contest, open, ruling('assign', [bee], { candidate: 'c' })).message).toMatch(/no candidate/);
    expect(checkRuling(contest, open, ruling('reject', ['a'])).message).toMatch(/no group/);
    expect(checkRuling(contest, open, ruling('merge', [bee, bee])).message).toMatch(/twice/);
  });

  test('count only if chosen, and never spoil another choice', () => {
    const result = count(contest, [
      { fields: [[0, 4]], writeIns: ['not chosen', ''] },
      { fields: [[2, 0]], writeIns: ['\u0000', 'not chosen'] },
      { fields: [[4, 5]], writeIns: ['not chosen', ''] },
      { fields: [[3, 5]], writeIns: ['not chosen', ''] },
    ]);
    expect(result).toMatchObject({
      writeIns: [],
      votes: [{ votes: 2 }, { votes: 0 }],
      turnout: { valid: 2, blank: 1, invalid: 1 },
    });
  });
});

describe('open lists', () => {
  const rules = {
    seats: 3,
    method: 'dhondt',
    cumulation: 2,
    lists: [party('x', 'abc'), party('y', 'de'), party('z', 'f')],
  };
  const contest = contestOf('list', rules);
  const ballots = cast(contest, [
    [4, { list: 'x', candidates: ['b', 'b', 'd'] }],
    [2, { list: 'x', candidates: ['a'] }],
    [1, { list: 'y', candidates: [] }],
    [1, { list: null, candidates: ['e', 'f'] }],
  ]);

  test("give a line to its candidate's list, and unused lines to the chosen list", () => {
    const result = count(contest, ballots);
    expect(result.lists.map(({ votes, unusedLines, seats }) => [votes, unusedLines, seats])).toEqual([
      [14, 4, 2],
      [8, 3, 1],
      [1, 0, 0],
    ]);
    expect(result).toMatchObject({ emptyLines: 1, winners: ['b', 'a', 'd'] });
    expect(result.allocation.map(({ list, value }) => `${list} ${value}`)).toEqual([
      'x 14.00000',
      'y 8.00000',
      'x 7.00000',
    ]);
  });

  test('admit a list that is exactly on the threshold', () => {
    const seats = (threshold) =>
      count(contestOf('list', { ...rules, threshold }), ballots).lists.map((row) => row.seats);
    expect([seats('8/23'), seats('35%')]).toEqual([
      [2, 1, 0],
      [3, 0, 0],
    ]);
  });

  test('report seats that a list cannot fill', () => {
    const result = count(contest, cast(contest, [[1, { list: 'z', candidates: [] }]]));
    expect([result.winners, result.lists[2].vacant]).toEqual([['f'], 2]);
  });

  test('settle ties between lists, then within each', () => {
    const even = cast(contest, [
      [1, { list: 'x', candidates: [] }],
      [1, { list: 'y', candidates: [] }],
    ]);
    const lots = [lot('x', 'y'), lot('c', 'a', 'b'), lot('e', 'd')];
    expect([0, 1, 2].map((drawn) => count(contest, even, lots.slice(0, drawn)).tied.join(''))).toEqual([
      'xy',
      'abc',
      'de',
    ]);
    expect(count(contest, even, lots).winners).toEqual(['c', 'a', 'e']);
    expect(count({ ...contest, candidateTies: 'list-order' }, even, lots.slice(0, 1)).winners).toEqual(['a', 'b', 'd']);
  });

  test('without panachage, refuse a mixed ballot and count one as invalid', () => {
    const strict = { ...contest, panachage: false };
    expect(marksOf(strict, { kind: 'list', list: 'x', candidates: ['d'] }).message).toMatch(/chosen list/);
    expect(count(strict, ballots).turnout).toMatchObject({ valid: 3, invalid: 5 });
  });
});

describe('scores and grades', () => {
  const scored = (kind, votes, rulings) => {
    const contest = contestOf(kind, { candidates: people('abc') });
    return count(
      contest,
      cast(
        contest,
        votes.map(([voters, ...scores]) => [voters, { scores }]),
      ),
      rulings,
    );
  };

  test('the highest total wins a score contest, and can lose the STAR run-off', () => {
    const votes = [
      [2, 5, 0, null],
      [3, 3, 4, 1],
      [1, 2, 2, 0],
    ];
    expect(scored('score', votes)).toMatchObject({
      winners: ['a'],
      candidates: [{ total: 21 }, { total: 14 }, { total: 3, blank: 2 }],
    });
    expect(scored('star', votes)).toMatchObject({
      winners: ['b'],
      runOff: { finalists: [{ votes: 2 }, { votes: 3 }], noPreference: 1 },
    });
    expect(scored('score', [[3, 0, 0, 0]])).toMatchObject({ winners: [], tied: [], turnout: { valid: 3 } });
  });

  test('STAR breaks ties by preference, total and top scores before it needs a lot', () => {
    expect(
      scored('star', [
        [2, 5, 1, 2],
        [1, 5, 4, 2],
      ]).runOff.finalists[1].candidate,
    ).toBe('c');
    expect(
      scored('star', [
        [1, 4, 0, 0],
        [1, 0, 3, 0],
      ]).winners,
    ).toEqual(['a']);
    expect(
      scored('star', [
        [1, 4, 1, 0],
        [1, 2, 5, 0],
      ]).winners,
    ).toEqual(['b']);
    expect(scored('star', [[1, 3, 3, 3]])).toMatchObject({ tiedFor: 'run-off', runOff: null });
    expect(scored('star', [[1, 3, 3, 3]], [lot('c', 'b', 'a'), lot('b', 'c')]).winners).toEqual(['b']);
  });

  test('majority judgment takes the lower middle grade, and a blank as the worst', () => {
    const contest = contestOf('majority-judgment', {
      grades: people(['good', 'fair', 'poor']),
      candidates: people('abc'),
    });
    const result = count(
      contest,
      cast(contest, [
        [2, { grades: ['good', 'fair', null] }],
        [2, { grades: [null, 'fair', 'poor'] }],
      ]),
    );
    expect(result.candidates.map(({ majorityGrade }) => majorityGrade)).toEqual(['poor', 'fair', 'poor']);
    expect(result).toMatchObject({ winners: ['b'], order: [['b'], ['a']] });
  });
});
