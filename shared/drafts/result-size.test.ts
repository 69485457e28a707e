import { describe, expect, test } from 'vitest';
import { ElectionStatus } from '../api/status.ts';
import { MAX_ENTRY_LENGTH } from '../board/entries.ts';
import { resultPosting } from '../board/result-steps.ts';
import { marksOf, randomChoice } from '../contests/contest.ts';
import { seededBelow } from '../contests/testing/contests.ts';
import { example } from '../contests/testing/examples.ts';
import { Result2 } from '../format/result-2.ts';
import { range } from '../lists.ts';
import { statusOf } from '../protocol/status.ts';
import { listOf, resultOf } from '../testing/counted.ts';
import { candidates, manifestFor } from '../testing/parties.ts';
import { openElection } from '../testing/played-election.ts';
import { resultBytesBound, resultSizeProblem } from './result-size.ts';

test('850 voters who fill every write-in with the longest text make a small result', () => {
  const contests = range(5).map((id) => ({
    id: `c${id}`,
    kind: 'approval',
    title: 'Board',
    writeIns: 10,
    candidates: [],
  }));
  const definition = { contests, reportByUnit: true };
  const manifest = manifestFor({ definition });
  const ballots = range(850).map((voter) => ({
    fields: [range(10)],
    writeIns: range(10).map((line) => `${voter}-${line}`.padEnd(84, '"')),
  }));
  const lists = contests.map(({ id }) => ({ contest: id, unit: 'all', ballots }));
  const result = resultOf(manifest, lists, { all: { cards: 850 } });
  const { blob } = resultPosting(manifest, Result2.parse(result));
  expect(blob.length).toBeLessThan(resultBytesBound(manifest));
  expect(resultBytesBound(manifest)).toBeLessThan(1_000_000);
  const [{ total, units }] = result.contests;
  expect([total.tied.length, total.unlisted]).toEqual([101, { groups: 8399, ballots: 8399, open: 8399, tied: 8399 }]);
  expect([units[0].result.tied.length, units[0].result.unlisted.tied]).toEqual([11, 8489]);

  const old = resultOf(manifestFor({ definition, version: 1 }), lists.slice(0, 1), { all: { cards: 850 } });
  expect(old.contests[0].total.writeIns).toHaveLength(8500);
  expect(contests.length * JSON.stringify(old.contests[0]).length).toBeGreaterThan(MAX_ENTRY_LENGTH);
});

describe('an STV of 100 candidates, by unit', () => {
  const ids = range(100).map((number) => `c${number}`);
  const contest = { id: 'stv', kind: 'ranked', method: 'stv-scottish', title: 'STV', ranks: 1 };
  const inUnits = (units) => ({
    contests: [{ ...contest, candidates: candidates(...ids) }],
    units: range(units).map((number) => ({ id: `u${number}` })),
    reportByUnit: true,
  });

  test('goes on the board and into the status with 153 units, though no entry could hold it', async () => {
    const played = openElection({ guardians: 1, overrides: { quorum: 1 }, definition: inUnits(153), spare: 1 });
    played.close().endCards().signBox();
    const { manifest } = played;
    expect(resultSizeProblem(manifest)).toBeUndefined();
    const votes = ids.map((id, index) => [index + 200, { kind: 'ranked', ranking: [id] }]);
    const result = resultOf(manifest, [listOf(manifest, 'stv', votes, { unit: 'u0' })], { u0: { cards: 30_000 } });
    // Every unit votes as the first does.
    const { units } = result.contests[0];
    for (const unit of units) unit.result = units[0].result;

    const body = played.resultBody(result);
    expect(played.blobs.get(body.result).length).toBeGreaterThan(MAX_ENTRY_LENGTH);
    expect(played.blobs.get(body.result).length).toBeLessThan(resultBytesBound(manifest));
    played.post('server', 'result', body);
    expect(ElectionStatus.parse(statusOf(played.state)).result.contests[0].units[152].result.stages).toHaveLength(100);
  });

  test('is refused with 500 units, and the number that it names is the most that pass', () => {
    const problem = (units) => resultSizeProblem(manifestFor({ definition: inUnits(units) }));
    const most = Number(/These contests allow (\d+)\./.exec(problem(500))[1]);
    expect([problem(most), problem(most + 1)]).toEqual([undefined, expect.stringContaining('too large')]);
    expect(resultSizeProblem({ ...manifestFor({ definition: inUnits(500) }), reportByUnit: false })).toBeUndefined();
  });
});

test.each(['every-contest', 'neuchatel'])(
  'the bound holds for each contest of %s, with the longest numbers',
  (name) => {
    const below = seededBelow(name);
    for (const contest of example(name).contests) {
      const manifest = { ...manifestFor(), contests: [contest], styles: [{ id: 'all', contests: [contest.id] }] };
      const ballots = range(60).map(() => marksOf(contest, randomChoice(contest, below)));
      const { total } = resultOf(manifest, [{ contest: contest.id, unit: null, ballots }], { all: { cards: 60 } })
        .contests[0];
      const longest = JSON.stringify(total).replace(/([:,[]"?)\d+/g, '$199999999');
      expect(2 * longest.length, contest.id).toBeLessThan(resultBytesBound(manifest));
    }
  },
);
