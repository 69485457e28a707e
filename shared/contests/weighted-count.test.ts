import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runOffOf } from '../drafts/run-off.ts';
import { Result2 } from '../format/result-2.ts';
import { range } from '../lists.ts';
import { statusOf } from '../protocol/status.ts';
import { answer, COUNCIL, picks, QUESTION } from '../testing/parties.ts';
import { PlayedElection } from '../testing/played-election.ts';
import { PlayedLink } from '../testing/played-link.ts';
import { EVERY_WEIGHING, ownersResult, weightedResult } from '../testing/weighted-result.ts';
import { byContest } from '../verify/remarks.ts';
import { unreadableBallots } from '../verify/result-remarks.ts';
import { sentencesOf } from '../verify/word-remark.ts';
import { marksOf, randomChoice } from './contest.ts';
import { count, seededBelow } from './testing/contests.ts';

const DOES = ['yes', 'no', 'blank', 'absent', 'paper', 'struckOff'];
const ANSWERS = DOES.slice(0, 3);

/** `voters` are pairs of a weight and one of `DOES`. */
function decide(rules, voters) {
  const roll = voters.map(([weight, does]) => ({
    weight: String(weight),
    ...(ANSWERS.includes(does) ? { choices: { question: answer(does) } } : does !== 'absent' && { as: does }),
  }));
  return Result2.parse(weightedResult({ contests: [{ ...QUESTION, ...rules }] }, roll).result).contests[0].total;
}

/** Reads "0.5 yes, 1/3 no". */
const rollOf = (text) => text.split(', ').map((voter) => voter.split(' '));

const TWO_THIRDS = { majority: 'qualified', threshold: '2/3', denominator: 'eligible' };
const HALF = { majority: 'absolute', denominator: 'valid-and-blank' };
const [WEIGHT, HEADS] = [['majority-by-weight'], ['majority-by-heads']];

describe('a question', () => {
  test.each([
    [{}, '0.1 yes, 0.2 yes, 0.3 no', WEIGHT],
    [{}, '0.1 yes, 0.2001 yes, 0.3 no', []],
    [{}, '5 blank', WEIGHT],
    [HALF, '50% yes, 30% no, 20% blank', WEIGHT],
    [HALF, '50.01% yes, 30% no, 20% blank, 90% absent', []],
    [TWO_THIRDS, '1/3 yes, 1/3 yes, 1/3 absent', []],
    [TWO_THIRDS, '0.6666 yes, 0.3334 absent', WEIGHT],
    [TWO_THIRDS, '0.6667 yes, 0.3333 absent', []],
    [TWO_THIRDS, '2 yes, 1 no, 0.0001 paper', WEIGHT],
    [TWO_THIRDS, '2 yes, 1 no, 0.0001 struckOff', WEIGHT],
    [TWO_THIRDS, '6666666666 yes, 3333333332 no, 1 absent', []],
    [TWO_THIRDS, '6666666666 yes, 3333333333 no, 1 absent', WEIGHT],
    [{ by: 'heads' }, '9 yes, 1 no', HEADS],
    [{ by: 'heads' }, '1 yes, 1 yes, 9 no', []],
    [{ by: 'both' }, '9 yes, 1 no', HEADS],
    [{ by: 'both' }, '1 yes, 1 yes, 2 no', WEIGHT],
    [{ by: 'both' }, '1 yes, 2 yes, 2 no', []],
    [{ by: 'both', ...TWO_THIRDS }, '5 yes, 5 yes, 1 paper', []],
    [{ by: 'both', ...TWO_THIRDS }, '5 yes, 5 yes, 1 paper, 1 absent', HEADS],
    [{ quorum: '25%' }, '0.1 yes, 0.15 blank, 0.75 absent', []],
    [{ quorum: '25%' }, '0.1 yes, 0.15 blank, 0.75 absent, 0.0001 paper', ['quorum-by-weight']],
    [{ quorum: '1/2', quorumBy: 'heads' }, '1 yes, 99 absent', []],
    [{ quorum: '1/2', quorumBy: 'heads' }, '99 yes, 1 absent, 1 struckOff', ['quorum-by-heads']],
    [{ quorum: '1/2', by: 'heads' }, '1 yes, 99 absent', []],
    [{ quorum: '1/2', by: 'heads', quorumBy: 'weight' }, '1 yes, 1 yes, 3 absent', ['quorum-by-weight']],
    [{ quorum: '1/2', quorumBy: 'both' }, '1 yes, 1 absent', []],
    [{ quorum: '1/2', by: 'both' }, '1 yes, 1 absent, 1 absent', ['quorum-by-weight', 'quorum-by-heads']],
  ])('with the rules %j and the voters %s misses %j', (rules, roll, unmet) => {
    const outcome = unmet.length === 0 ? 'accepted' : unmet[0].startsWith('quorum') ? 'no-quorum' : 'rejected';
    expect(decide(rules, rollOf(roll))).toMatchObject({ outcome, unmet });
  });

  /** Compares products, where the count works out the least that is needed. */
  function plainOutcome({ majority, threshold, denominator, quorum, by = 'weight', quorumBy = by }, voters) {
    const reaches = (part, whole, share) => part * share.split('/')[1] >= whole * share.split('/')[0];
    const holds = (basis, check) =>
      (basis === 'both' ? ['weight', 'heads'] : [basis]).every((each) =>
        check((...kinds) =>
          voters.reduce(
            (all, [weight, does]) => all + (kinds.includes(does) ? (each === 'weight' ? weight : 1) : 0),
            0,
          ),
        ),
      );
    if (quorum && !holds(quorumBy, (of) => reaches(of(...ANSWERS), of(...DOES), quorum))) return 'no-quorum';
    const base = { valid: ['yes', 'no'], 'valid-and-blank': ANSWERS, cast: ANSWERS, eligible: DOES }[denominator];
    const carries = (of) =>
      of('yes') > of('no') &&
      (majority === 'simple' ||
        (majority === 'absolute' ? 2 * of('yes') > of(...base) : reaches(of('yes'), of(...base), threshold)));
    return holds(by, carries) ? 'accepted' : 'rejected';
  }

  test('comes out as a plain count has it, under any rules', () => {
    const [basis, share] = [fc.constantFrom('weight', 'heads', 'both'), fc.constantFrom('1/4', '3/5', '2/3', '1/1')];
    const denominator = fc.constantFrom('valid', 'valid-and-blank', 'cast', 'eligible');
    const majority = fc.oneof(
      fc.record({ majority: fc.constant('simple') }),
      fc.record({ majority: fc.constant('absolute'), denominator }),
      fc.record({ majority: fc.constant('qualified'), denominator, threshold: fc.constantFrom('3/5', '2/3', '1/1') }),
    );
    const quorum = fc.oneof(
      fc.constant({}),
      fc.record({ quorum: share, quorumBy: basis }, { requiredKeys: ['quorum'] }),
    );
    const voter = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom('yes', 'yes', 'yes', ...DOES));
    const outcomes = new Set();
    fc.assert(
      fc.property(
        majority,
        quorum,
        basis,
        fc.array(voter, { minLength: 1, maxLength: 9 }),
        (one, other, by, voters) => {
          const rules = { ...one, ...other, by };
          const inTenths = voters.map(([weight, does]) => [`0.${weight}`, does]);
          outcomes.add(plainOutcome(rules, voters));
          expect(decide(rules, inTenths).outcome).toBe(plainOutcome(rules, voters));
        },
      ),
      { numRuns: 400, seed: 1 },
    );
    expect(outcomes.size).toBe(3);
  });
});

test.each([1, 2, 3])('every kind counts as if each part of a weight were a voter (%i)', (seed) => {
  const below = seededBelow(seed);
  const { contests } = ownersResult().manifest;
  const roll = range(20).map((index) => ({
    weight: String(index === 0 ? 1 : 1 + below(9)),
    ...(index % 5 < 4 && { choices: Object.fromEntries(contests.map((each) => [each.id, randomChoice(each, below)])) }),
  }));
  const { result } = weightedResult({ contests: EVERY_WEIGHING }, roll);
  const copied = roll.flatMap((voter) => Array(Number(voter.weight)).fill(voter));
  contests.forEach((contest, index) => {
    const voters = contest.by === 'heads' ? roll : copied;
    const ballots = voters.flatMap(({ choices }) => (choices ? [marksOf(contest, choices[contest.id])] : []));
    const { outcome, ballotsNeeded, ...figures } = count(contest, ballots, [], voters.length);
    expect(result.contests[index].total).toMatchObject({
      ...figures,
      participation: { heads: { eligible: 20, cast: 16 }, weight: { eligible: copied.length } },
    });
  });
});

test('each unit has its own weight and heads', () => {
  const [{ units }] = ownersResult().result.contests;
  expect(units.map(({ result }) => [result.yes, result.byHeads.yes, result.participation])).toEqual([
    [2, 2, { weight: { eligible: 9, cast: 9 }, heads: { eligible: 4, cast: 4 } }],
    [3, 1, { weight: { eligible: 14, cast: 3 }, heads: { eligible: 4, cast: 1 } }],
  ]);
});

test('a run-off takes its finalists by weight, and is counted like the first round', () => {
  const chair = { ...COUNCIL, seats: 1 };
  const roll = rollOf('1 a, 1 a, 1 a, 4 b, 4 b, 9 c').map(([weight, id]) => ({
    weight,
    choices: { council: picks(id), heads: picks(id) },
  }));
  const { manifest, result } = weightedResult({ contests: [chair, { ...chair, id: 'heads', by: 'heads' }] }, roll);
  const { contests } = runOffOf(manifest, result, ['council', 'heads']);
  expect(contests.map(({ by, candidates }) => [by, candidates.map(({ id }) => id).join('')])).toEqual([
    [undefined, 'bc'],
    ['heads', 'ab'],
  ]);
});

test.each([
  ['sums', (options) => new PlayedLink(options).ceremony().confirmWords()],
  ['copies', (options) => new PlayedElection({ ...options, guardians: 1 }).ceremony()],
])('with %s, the verifier takes each electorate and its weight from the board', async (_weighing, start) => {
  const contests = [
    { ...QUESTION, ...TWO_THIRDS },
    { ...QUESTION, ...TWO_THIRDS, id: 'lift', eligible: [{ column: 'Block', values: ['A'] }] },
  ];
  const played = start({ weights: ['1'], definition: { contests, paper: {} } });
  const places = rollOf('7 c, 2 8, 1 c, 3 8, 2 c, 9 c').map(([weight, set]) => ({
    weight: +weight,
    style: `set:${set}`,
  }));
  const [heavy, outsider, , onPaper, struckLate, struckEarly] = played.issue(places);
  played.revoke([struckEarly], 'struck-off').open().revoke([onPaper], 'paper').revoke([struckLate], 'struck-off');
  played.vote(played.replace(heavy), { question: answer('yes'), lift: answer('yes') });
  played.vote(outsider, { question: answer('yes') });
  const { ok, result } = await (await played.finish()).record().verify();
  expect([ok, result.ballots, statusOf(played.state).weight]).toEqual([true, 2, { eligible: 15, cast: 9 }]);
  expect(result.contests).toMatchObject([
    {
      electorate: { cards: 3, paper: 1, struckOff: 1 },
      electorateWeight: { cards: 10, paper: 3, struckOff: 2 },
      total: { yes: 9, yesNeeded: 10, outcome: 'rejected', participation: { heads: { eligible: 5, cast: 2 } } },
    },
    {
      electorateWeight: { cards: 8, paper: 0, struckOff: 2 },
      total: { yes: 7, yesNeeded: 7, outcome: 'accepted', participation: { heads: { eligible: 3, cast: 1 } } },
    },
  ]);
});

test('copies that hold no vote are reported by their weight, and not as so many ballots', () => {
  const { manifest } = ownersResult();
  const lists = ['chair', 'board'].map((contest) => ({ contest, ballots: Array(5).fill(undefined) }));
  const remarks = byContest('misspelt', unreadableBallots(manifest, lists));
  expect(sentencesOf(remarks, { manifest, result: null }).warnings).toEqual([
    expect.stringMatching(/Chair.*Ballots: 5\.$/),
    expect.stringMatching(/Board.*Ballots: a weight of 1\.25 in all\.$/),
  ]);
});
