import { expect, test } from 'vitest';
import { completeDefinition } from '../../election/definition-file.ts';
import { range } from '../../lists.ts';
import { COUNCIL, QUESTION } from '../../testing/parties.ts';
import { estimateVisit } from './visit-estimate.ts';

const questions = (count) => range(count).map((index) => ({ ...QUESTION, id: `question-${index}` }));
const estimate = (voters, contests, quorum = 2) =>
  estimateVisit({
    voters,
    quorum,
    contests: completeDefinition({ title: 'Club', casting: 'link', contests }).contests,
  });

test.each([
  [50_000, 1],
  [20_000, 5],
])('a browser takes %i voters with %i contests, and not one more', (voters, contests) => {
  expect([voters, voters + 1].map((count) => estimate(count, questions(contests)).fitsBrowser)).toEqual([true, false]);
});

test('write-ins count towards the limit', () => {
  expect(estimate(30_000, [COUNCIL]).fitsBrowser).toBe(true);
  expect(estimate(30_000, [{ ...COUNCIL, writeIns: 1 }]).fitsBrowser).toBe(false);
});

test('a larger quorum leaves more shuffles to check', () => {
  expect(estimate(5000, questions(1), 5).seconds).toBeGreaterThan(estimate(5000, questions(1)).seconds);
});
