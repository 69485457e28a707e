import { describe, expect, test } from 'vitest';
import { integerSource, seededRandom } from '../crypto/random.ts';
import { completeDefinition } from '../election/definition-file.ts';
import { computeResult, Result } from '../election/result.ts';
import { isWholeContest } from '../election/typed-paper.ts';
import { resultsCsv } from '../exports/results-csv.ts';
import { range } from '../lists.ts';
import { accepted } from '../refusal.ts';
import { checkNextRuling } from '../verify/verify-result.ts';
import { marksOf, randomChoice } from './contest.ts';
import { countContest, countingOf } from './counting.ts';
import { KINDS } from './drafting.ts';
import { checkPaper, paperRows } from './paper.ts';

const people = (...ids) => ids.map((id) => ({ id, name: id }));
const candidates = people('a', 'b', 'c');
/** Version 1, in which nothing but the number of absent voters bounds paper totals. */
const definition = accepted(
  completeDefinition({
    title: 'Vote',
    contests: Object.entries({
      referendum: { quorum: '1/2' },
      choose: { candidates, seats: 2 },
      approval: { candidates },
      list: {
        method: 'dhondt',
        seats: 4,
        cumulation: 2,
        threshold: '5%',
        lists: [
          { id: 'x', name: 'X', candidates },
          { id: 'y', name: 'Y', candidates: people('d', 'e') },
        ],
      },
      score: { candidates, maxScore: 2 },
      'majority-judgment': { candidates, grades: people('good', 'fair', 'poor') },
      star: { candidates },
      ranked: { candidates, method: 'schulze' },
    }).map(([kind, rest]) => ({ id: kind, kind, title: kind, ...rest })),
  }),
);
const contestOf = (id) => definition.contests.find((contest) => contest.id === id);

function count(contest, ballots, rulings, cards = 10) {
  const electorates = [{ style: 'all', unit: 'all', cards }];
  return Result.parse(
    computeResult(definition, {
      version: 1,
      ballots: 0,
      lists: [{ contest, unit: null, ballots }],
      electorates,
      rulings,
    }),
  );
}

function paper(contest, valid, counts, rest = {}) {
  const totals = (paperRows(contestOf(contest)) ?? []).map(({ id, width }) => ({
    id,
    counts: [counts[id] ?? range(width).fill(0)].flat(),
  }));
  return { type: 'paper', contest, source: 'Hall', withoutCard: 0, valid, blank: 0, invalid: 0, totals, ...rest };
}

/** What tellers would write down for these ballots. */
function tallySheet(contest, ballots, source) {
  const result = countContest(contest, { ballots, eligible: ballots.length, rulings: [] });
  const rows = [result.votes, result.candidates, result.lists?.flatMap((list) => list.candidates)].find(Boolean) ?? [];
  const counts = Object.fromEntries([
    ['yes', result.yes],
    ['no', result.no],
    ...rows.map((row) => [row.candidate, row.votes ?? row.scores ?? row.grades]),
    ...(result.lists ?? []).map((list) => [list.list, [list.ballots, list.unusedLines]]),
  ]);
  const { valid, blank } = result.turnout;
  return paper(contest.id, valid, counts, { blank, source, withoutCard: ballots.length });
}

test.each(definition.contests.filter(paperRows))(
  'in $kind, paper totals count as their ballots would have',
  (contest) => {
    const below = integerSource(seededRandom(contest.id));
    // Tellers count a rating that was left out as the lowest, so the number of those differs.
    const comparable = (result) => ({ ...result, candidates: result.candidates?.map(({ blank, ...row }) => row) });
    for (const size of range(20, 1)) {
      const [online, hall, post] = range(3).map(() =>
        range(size).map(() => accepted(marksOf(contest, randomChoice(contest, below)))),
      );
      const sheets = [tallySheet(contest, hall, 'Hall'), tallySheet(contest, post, 'Post')];
      const before = count(contest.id, online, [], 30);
      expect(checkNextRuling(definition, before, sheets[0])).toBeUndefined();
      const own = ({ contests }) => contests.find((each) => each.contest === contest.id);
      const { total, combined } = own(count(contest.id, online, sheets, 30));
      expect(total).toEqual(own(before).total);
      expect(comparable(combined)).toEqual(
        comparable(own(count(contest.id, [...online, ...hall, ...post], [], 30 + 2 * size)).total),
      );
    }
  },
);

describe('paper totals', () => {
  test.each([
    [paper('star', 0, {}), 'whole ballots'],
    [paper('ranked', 0, {}), 'whole ballots'],
    [paper('referendum', 3, { yes: 1, no: 1 }), 'add up to 2'],
    [paper('referendum', 1, { yes: [1, 0] }), 'not those of contest'],
    [paper('referendum', 11, { yes: 11 }), 'only 10 eligible'],
    [paper('referendum', 0, {}, { withoutCard: 2 ** 32 - 1 }), 'at most'],
    [paper('choose', 2, { a: 3 }), 'more votes than there are valid'],
    [paper('choose', 2, { a: 2, b: 2, c: 1 }), '4 at most'],
    [paper('choose', 2, { a: 1 }), 'at least one'],
    [paper('list', 1, { x: [1, 0], y: [1, 0] }), 'More ballots name a list'],
    [paper('list', 1, { x: [1, 3], a: 2 }), 'only 4 lines'],
    [paper('list', 1, { x: [0, 1] }), 'more lines than the ballots'],
    [paper('list', 1, { a: 3 }), 'more votes than the valid'],
    [paper('list', 2, { x: [2, 0], a: 2 }), 'must fill at least 8'],
    [paper('list', 3, { x: [1, 4], a: 1 }), 'must fill at least 6'],
    [paper('score', 1, { a: [0, 0, 1], b: [1, 1, 0], c: [1, 0, 0] }), 'candidate 2 add up to 2'],
  ])('that no ballots could give are refused (%#)', (totals, cause) => {
    expect(checkNextRuling(definition, count('choose', [], []), totals)?.message).toContain(cause);
  });

  test.each([
    [paper('list', 2, { x: [2, 4], a: 4 }), undefined],
    [paper('list', 2, { x: [1, 4], d: 1 }), 'more lines than the ballots'],
    [paper('list', 2, { x: [1, 2], a: 2 }), 'every valid ballot names a list'],
    [paper('list', 2, { x: [1, 1], y: [1, 4], a: 3 }), 'more votes than the valid'],
  ])('without panachage, hold each list to the ballots that name it (%#)', (totals, cause) => {
    const refusal = checkPaper({ ...contestOf('list'), panachage: false }, { eligible: 9, absent: 9 }, [], totals);
    expect(refusal?.message).toEqual(cause && expect.stringContaining(cause));
  });

  test('of one source replace each other, and zeros withdraw them', () => {
    const [first, corrected, none] = [9, 6, 0].map((yes) => paper('referendum', yes, { yes }));
    expect(checkNextRuling(definition, count('referendum', [], [first]), corrected)).toBeUndefined();
    expect(
      checkNextRuling(definition, count('referendum', [], [first]), { ...corrected, source: 'Post' })?.refused,
    ).toBe('conflict');
    const result = count('referendum', [], [first, corrected]);
    expect(result.contests[0]).toMatchObject({
      total: { outcome: 'no-quorum' },
      combined: { yes: 6, outcome: 'accepted' },
    });
    expect([...resultsCsv(definition, result)].join('')).toContain('"total with paper (not proven)",yes,,,,,6');
    expect(count('referendum', [], [first, none]).contests[0]).not.toHaveProperty('combined');
  });

  test('can make a tie, which a lot then settles', () => {
    const tying = paper('approval', 1, { b: 1 });
    const online = [accepted(marksOf(contestOf('approval'), { kind: 'approval', candidates: ['a'] }))];
    const lot = { type: 'lot', contest: 'approval', order: ['b', 'a'] };
    expect(checkNextRuling(definition, count('approval', online, []), lot)?.message).toContain('no tie');
    expect(checkNextRuling(definition, count('approval', online, [tying]), lot)).toBeUndefined();
    expect(count('approval', online, [tying, lot]).contests[2]).toMatchObject({
      total: { winners: ['a'] },
      combined: { winners: ['b'] },
    });
  });
});

test.each(KINDS)('%s takes either totals or whole ballots on paper', (kind) => {
  expect(countingOf({ kind }).paper === null).toBe(isWholeContest({ kind }));
});
