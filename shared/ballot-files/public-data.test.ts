import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { marksOf } from '../contests/contest.ts';
import { countContest } from '../contests/counting.ts';
import { accepted } from '../refusal.ts';
import { hasPublicData, publicDataPath, readPublicJson } from '../testing/public-data.ts';
import { countFile } from './count-file.ts';
import { readBallotFile } from './read.ts';
import { contestOfFile } from './to-contest.ts';

const read = (...path) => accepted(readBallotFile(readFileSync(publicDataPath(...path))));
const text = (...path) => readFileSync(publicDataPath(...path), 'latin1');
const numbers = (ids) => ids.map(Number).sort((left, right) => left - right);
const wards = hasPublicData ? readdirSync(publicDataPath('stv')).filter((name) => name.endsWith('.expected.json')) : [];

/** The totals at the start and after each transfer that moved something. */
function droopStages(report, names) {
  return report
    .split(/^Action: /m)
    .filter((block) => /^(Begin Count|Transfer defeated|Surplus transferred: .*\((?!0\.00000))/.test(block))
    .map((block) => {
      const rows = [...block.matchAll(/^\t(?:Hopeful|Elected|Pending): +(.*) \(([\d.]+)\)$/gm)];
      return names.map((name) => rows.find((row) => row[1] === name)?.[2] ?? '0.00000');
    });
}

describe.skipIf(!hasPublicData)('published elections', () => {
  test('there are official reports to compare with', () => {
    expect(wards.length).toBeGreaterThanOrEqual(6);
  });

  test.each(wards)('every stage of %s, from the file and through marks', (name) => {
    const expected = readPublicJson('stv', name);
    const file = read('stv', expected.blt);
    const { contest, choices } = accepted(contestOfFile(file));
    const ballots = choices.map((choice) => accepted(marksOf(contest, choice)));
    expect(file.rankings.voters).toBe(expected.validVotes);
    expect(file.names.map((written) => written.split(' "')[0])).toEqual(expected.candidates);
    for (const count of [
      countFile(file, { method: 'stv-scottish' }),
      countContest(contest, { ballots, eligible: ballots.length, rulings: [] }),
    ]) {
      expect([count.quota, numbers(count.winners), count.tied]).toEqual([expected.quota, expected.winners, []]);
      expect(
        count.stages.map((stage, index) => ({
          stage: index + 1,
          action: stage.action,
          candidate: numbers(stage.from)[0] ?? null,
          votes: stage.votes,
          nonTransferableIncludingRounding: stage.nonTransferable,
          elected: numbers(stage.elected),
          roundingLossThisStage: stage.roundingLoss,
        })),
      ).toEqual(expected.stages);
    }
  });

  test.each([
    ['Calton-2007', []],
    ['weak-defeat', []],
    ['weak-surplus', [['6', '5']]],
  ])("every stage of Droop's report on %s", (name, lots) => {
    const file = read('stv', `${name}.blt`);
    const report = text('stv', `${name}.droop-report.txt`);
    const count = countFile(file, { method: 'stv-scottish', lots });
    expect(count.stages.map((stage) => stage.votes)).toEqual(droopStages(report, file.names));
    const elected = [...report.split('Count Complete')[1].matchAll(/Elected: +(.*) \(/g)].map((row) => row[1]);
    expect(count.winners.map((id) => file.names[id - 1]).sort()).toEqual(elected.sort());
  });

  test('where Droop draws a lot, the count stops with what is decided', () => {
    const count = countFile(read('stv', 'weak-surplus.blt'), { method: 'stv-scottish' });
    expect(count).toMatchObject({ winners: ['1', '2', '3'], tied: ['5', '6'], tiedFor: 'exclusion' });
  });

  test("every round of Burlington's instant runoff, and its other winner under Schulze", () => {
    const expected = readPublicJson('condorcet', 'burlington-2009.expected.json');
    const file = read('condorcet', 'burlington-2009.toi');
    const count = countFile(file, { method: 'irv' });
    expect(count.stages.map((stage) => [stage.votes, stage.nonTransferable])).toEqual(
      expected.rounds.map((round) => [round.votes.map(String), String(round.exhausted)]),
    );
    expect(numbers(count.winners)).toEqual([expected.winner]);
    expect(file.names[countFile(file, { method: 'schulze' }).winners[0] - 1]).toBe('Andy Montroll');
  });

  test.each([2006, 2010])("Debian's pairwise table and winner of %i", (year) => {
    const results = text('condorcet', `debian-leader-${year}-results.txt`);
    const table = [...results.matchAll(/^Option \d+ ([ \d]+)$/gm)].map((row, index) =>
      row[1].trim().split(/ +/).map(Number).toSpliced(index, 0, 0),
    );
    const file = read('condorcet', `debian-leader-${year}-tally.txt`);
    const count = countFile(file, { method: 'schulze' });
    const [, winner, name] = /The winners are:\s+Option (\d+) "(.*)"/.exec(results);
    expect(count.pairwise).toEqual(table);
    expect([count.winners, file.names[winner - 1]]).toEqual([[winner], name]);
  });

  test.each(['plurality', 'irv', 'stv-scottish', 'schulze'])('the edge cases under %s', (method) => {
    const allBlank = read('edge', 'all-blank.blt');
    expect(allBlank.blank).toBe(3);
    expect(countFile(allBlank, { method })).toMatchObject({ winners: [], tied: [] });
    const deadHeat = read('edge', 'dead-heat.blt');
    expect(countFile(deadHeat, { method })).toMatchObject({ winners: [], tied: ['1', '2'] });
    expect(countFile(deadHeat, { method, lots: [['2', '1']] })).toMatchObject({ winners: ['2'], tied: [] });
  });
});
