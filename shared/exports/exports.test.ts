import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { countFile } from '../ballot-files/count-file.ts';
import { readBallotFile } from '../ballot-files/read.ts';
import { marksOf, randomChoice } from '../contests/contest.ts';
import { cast, contestOf, people, seededBelow } from '../contests/testing/contests.ts';
import { example } from '../contests/testing/examples.ts';
import { utf8 } from '../crypto/bytes.ts';
import { computeResult } from '../election/result.ts';
import { range } from '../lists.ts';
import { accepted } from '../refusal.ts';
import { eventfulResult } from '../testing/eventful-result.ts';
import { hasPublicData, readPublicJson } from '../testing/public-data.ts';
import { ballotsBlt } from './ballots-blt.ts';
import { nistBallots } from './nist-ballots.ts';
import { nistResults } from './nist-results.ts';
import { resultsCsv } from './results-csv.ts';
import Ajv from 'ajv-draft-04';

const csvOf = (...given) => [...resultsCsv(...given)].join('');

const NOW = '2030-03-09T10:00:00Z';
const TIMES = { createdAt: '2030-03-01T08:00:00Z', closesAt: '2030-03-08T23:30:00Z', timeZone: 'Europe/Zurich' };

function held(definition, ballotsOf) {
  const election = { ...definition, id: 'sample', ...TIMES };
  const lists = election.contests.flatMap((contest) =>
    election.units.map(({ id }) => ({
      contest: contest.id,
      unit: election.reportByUnit ? id : null,
      ballots: ballotsOf(contest),
    })),
  );
  const electorates = election.units.map(({ id }) => ({ style: election.styles[0].id, unit: id, cards: 40 }));
  const ballots = lists[0].ballots.length * election.units.length;
  return { election, lists, result: computeResult(election, { version: 2, ballots, lists, electorates, rulings: [] }) };
}

const below = seededBelow(1);
const randomBallots = (contest) => [undefined, ...range(30).map(() => marksOf(contest, randomChoice(contest, below)))];
const every = held(example('every-contest'), randomBallots);
const contestIn = (id) => every.election.contests.find((contest) => contest.id === id);
const totalOf = (id) => every.result.contests.find(({ contest }) => contest === id).total;
const ballotsIn = (id) => every.lists.filter(({ contest }) => contest === id).flatMap(({ ballots }) => ballots);

const AWKWARD = [
  '=1+1',
  '+1',
  '-1',
  '@SUM(A1)',
  '\t =1',
  'a;=1',
  'a,"=1',
  '<b>bold</b>',
  'say "so"\\',
  'two\n=lines',
  '# 0',
];
const awkwardContest = contestOf('choose', {
  title: { en: '=title' },
  writeIns: 1,
  candidates: AWKWARD.map((name, index) => ({ id: `c${index}`, name: { en: name } })),
});
const awkward = held(
  { ...example('referendum'), contests: [awkwardContest], styles: [{ id: 'all', contests: ['test'] }] },
  (contest) =>
    cast(
      contest,
      AWKWARD.map((text) => [1, { candidates: [], writeIns: [text] }]),
    ),
);

function expectNoFormula(file) {
  for (const cell of file.split(/[,;\t\r\n]/)) expect(cell).not.toMatch(/^[\s"]*[=+\-@]/);
}

describe('results as CSV', () => {
  const rows = parse(csvOf(every.election, every.result, 'de'), { columns: true, bom: true });
  const values = (wanted) =>
    rows
      .filter((row) => Object.entries({ unit: '', ...wanted }).every(([key, value]) => row[key] === value))
      .map((row) => row.value);

  test('give every contest its turnout and outcome, in total and by unit', () => {
    for (const { contest, total, units } of every.result.contests) {
      expect(values({ contest, measure: 'valid' })).toEqual([String(total.turnout.valid)]);
      expect(values({ contest, unit: 'south', measure: 'absent' })).toEqual([String(units[1].result.turnout.absent)]);
      expect(values({ contest, measure: 'outcome' })).toHaveLength(
        total.outcome ? 1 : total.winners.length + total.tied.length,
      );
    }
  });

  test('show how a result came about, in the wanted language', () => {
    expect(values({ contest: 'delegates', measure: 'votes', stage: '2' })).toEqual(
      totalOf('delegates').stages[1].votes,
    );
    expect(values({ measure: 'preferred-to', name: 'See', detail: 'caves' })).toEqual([
      String(totalOf('outing').pairwise[0][2]),
    ]);
    expect(values({ measure: 'seats' }).map(Number)).toEqual(totalOf('council').lists.map(({ seats }) => seats));
    expect(values({ measure: 'graded', id: 'picnic' }).map(Number)).toEqual(totalOf('dinner').candidates[0].grades);
  });

  test('keep text as text, whatever the separator', () => {
    const csv = csvOf(awkward.election, awkward.result);
    expectNoFormula(csv);
    const names = parse(csv, { columns: true, bom: true }).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["'=1+1", '<b>bold</b>', 'say "so"\\', 'two =lines']));
  });
});

describe('ballots as BLT', () => {
  test.each(['chair', 'delegates', 'outing'])('%s counts the same from its file', (id) => {
    const contest = contestIn(id);
    const file = accepted(readBallotFile(utf8(ballotsBlt(every.election, contest, ballotsIn(id)))));
    const [count, total] = [countFile(file, { method: contest.method }), totalOf(id)];
    expect([file.rankings.voters, file.blank]).toEqual([total.turnout.valid, total.turnout.blank]);
    expect(count.stages.map(({ votes }) => votes)).toEqual(total.stages.map(({ votes }) => votes));
    expect([count.pairwise, count.winners.map((number) => contest.candidates[number - 1].id)]).toEqual([
      total.pairwise,
      total.winners,
    ]);
  });

  test('scores keep their order, and choices share a rank', () => {
    const file = accepted(readBallotFile(utf8(ballotsBlt(every.election, contestIn('mascot'), ballotsIn('mascot')))));
    expect(file.rankings.pairwise()).toEqual(totalOf('mascot').pairwise);
    const approval = contestOf('approval', { candidates: people('abc') });
    const ballots = cast(approval, [
      [2, { candidates: ['c', 'a'] }],
      [1, { candidates: [] }],
    ]);
    expect(ballotsBlt(every.election, approval, ballots)).toBe('3 1\n1 0\n2 1=3 0\n0\n"A"\n"B"\n"C"\n"Test"\n');
  });

  test('party lists are refused', () => {
    expect(ballotsBlt(every.election, contestIn('council'), []).message).toMatch(/party lists/);
  });

  test('names and write-ins stay one quoted line each', () => {
    const blt = ballotsBlt(awkward.election, awkwardContest, awkward.lists[0].ballots);
    expectNoFormula(blt);
    for (const line of blt.split('\n0\n')[1].trimEnd().split('\n')) expect(line).toMatch(/^"[^"\\]*"$/);
    const file = accepted(readBallotFile(utf8(blt)));
    expect([file.names.length, file.title]).toEqual([2 * AWKWARD.length, "'=title"]);
  });
});

describe('the NIST formats', () => {
  const eventful = eventfulResult();
  const elections = [
    every,
    awkward,
    { ...eventful, election: eventful.manifest },
    held(example('neuchatel'), randomBallots),
    held(example('every-contest'), () => []),
  ];
  const results = elections.map(({ election, result }) => nistResults(election, result, NOW));
  const records = elections.map(({ election, result, lists }) => nistBallots(election, result, lists, NOW));

  test.skipIf(!hasPublicData).each([
    ['NIST_V2_election_results_reporting.json', results],
    ['NIST_V0_cast_vote_records.json', records],
  ])('are valid against %s', (schema, reports) => {
    const formats = {
      date: /^\d{4}-\d\d-\d\d$/,
      'date-time': /^\d{4}-\d\d-\d\dT[\d:]{8}Z$/,
      time: true,
      uri: true,
      byte: true,
    };
    const validate = new Ajv({ strict: false, formats, code: { optimize: false }, inlineRefs: false }).compile(
      readPublicJson('nist-cdf', schema),
    );
    for (const report of reports) expect(validate(report) || validate.errors).toBe(true);
    expect(validate({ ...reports[0], GeneratedDate: 'soon' })).toBe(false);
  });

  test('every id is unique, and every reference leads somewhere', () => {
    for (const report of [...results, ...records]) {
      const [ids, references] = [[], []];
      JSON.stringify(report, (key, value) => {
        if (key === '@id') ids.push(value);
        else if (/Ids?$/.test(key) && key !== 'VendorApplicationId') references.push(...[value].flat());
        return value;
      });
      expect(new Set(ids).size).toBe(ids.length);
      expect(references.filter((id) => !ids.includes(id))).toEqual([]);
    }
  });

  test("results carry rounds, winners and the election's own days", () => {
    const [election] = results[0].Election;
    expect([election.StartDate, election.EndDate]).toEqual(['2030-03-01', '2030-03-09']);
    const [first] = election.Contest.find(({ Name }) => Name === 'Delegates').ContestSelection;
    expect(
      first.VoteCounts.filter(({ GpUnitId }) => GpUnitId === 'electorate').map(({ Round, Count }) => [Round, Count]),
    ).toEqual(totalOf('delegates').stages.map(({ votes }, index) => [index + 1, Number(votes[0])]));
    expect(
      election.Candidate.filter((one) => one.PostElectionStatus === 'winner')
        .map((one) => one['@id'])
        .sort(),
    ).toEqual(
      every.result.contests
        .flatMap(({ contest, total }) => (total.winners ?? []).map((id) => `candidate_${contest}_${id}`))
        .sort(),
    );
  });

  test('cast vote records add up to the result', () => {
    const recorded = records[0].CVR.map((record) => record.CVRSnapshot[0].CVRContest[0]);
    const votes = (id) =>
      recorded
        .flatMap((contest) => contest.CVRContestSelection)
        .filter((selection) => selection.ContestSelectionId === `selection_${id}`)
        .flatMap((selection) => selection.SelectionPosition)
        .reduce((sum, position) => sum + position.NumberVotes, 0);
    expect(votes('fee_yes')).toBe(totalOf('fee').yes);
    expect(votes('council_candidate-d')).toBe(totalOf('council').lists[0].candidates[0].votes);
    expect(votes('council_birch')).toBe(totalOf('council').lists[1].ballots);
    expect(votes('mascot_fox')).toBe(totalOf('mascot').candidates[2].total);
    expect(recorded.filter(({ Status }) => Status?.[0] === 'invalidated-rules')).toHaveLength(every.lists.length);
  });

  test('a text whose option was not chosen is not published', () => {
    const lists = [{ contest: 'test', unit: null, ballots: [{ fields: [[0]], writeIns: ['stray'] }] }];
    expect(JSON.stringify(nistBallots(awkward.election, awkward.result, lists, NOW))).not.toContain('stray');
    expect(JSON.stringify(records[1].CVR)).toContain('"Text":"<b>bold</b>"');
  });
});
