import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { integerSource, seededRandom } from '../crypto/random.ts';
import { range } from '../lists.ts';
import { answer, COUNCIL, manifestFor, picks, QUESTION } from '../testing/parties.ts';
import { countContest, marksOf, randomChoice } from './contest.ts';
import { marginOf } from './margin.ts';

const count = (contest, choices) =>
  countContest(contest, {
    ballots: choices.map((choice) => choice && marksOf(contest, choice)),
    eligible: choices.length,
    rulings: [],
  });
const times = (number, choice) => Array(number).fill(choice);

it('is exact for a referendum and a plain choice', () => {
  const [question, council] = manifestFor({ definition: { contests: [QUESTION, COUNCIL] } }).contests;
  const margin = (contest, ...groups) => marginOf(contest, count(contest, groups.flat()));
  expect(margin(question, times(60, answer('yes')), times(40, answer('no')))).toBe(10);
  expect(margin(question, times(40, answer('yes')), times(60, answer('no')))).toBe(11);
  expect(margin(council, times(30, picks('a', 'b')), times(9, picks('a', 'c')))).toBe(11);
});

const { contests, languages } = JSON.parse(readFileSync(packagePath('examples', 'every-contest.json'), 'utf8'));

it.for(manifestFor({ definition: { contests, languages } }).contests)('fewer changes leave $id as it is', (contest) => {
  const below = integerSource(seededRandom('margin', contest.id));
  const outcomeOf = ({ outcome, winners }) => outcome ?? winners.toSorted();
  for (let round = 0; round < 12; round++) {
    const camps = range(3).map(() => randomChoice(contest, below));
    const choices = camps.flatMap((camp) => times(1 + below(20), camp));
    const result = count(contest, choices);
    const changed = marginOf(contest, result) - 1;
    for (const other of [undefined, ...camps, ...range(4).map(() => randomChoice(contest, below))]) {
      for (const first of camps.map((camp) => choices.indexOf(camp))) {
        const forged = choices.map((choice, index) => (index >= first && index < first + changed ? other : choice));
        expect(outcomeOf(count(contest, forged))).toEqual(outcomeOf(result));
      }
    }
  }
});
