import { expect, test } from 'vitest';
import { range } from '../../lists.ts';
import { compareGrades, majorityGrade } from './grades.ts';
import fc from 'fast-check';

/** The rule as it is defined: take the majority grade away, again and again. Grade 0 is the best. */
function majorityValue(given) {
  const left = given.toSorted();
  return given.map(() => left.splice(left.length >> 1, 1)[0]).join('');
}

const tally = (given) => range(4).map((grade) => given.filter((one) => one === grade).length);

test('the short comparison agrees with removing majority grades one by one', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 12 }), (ballots) => {
      const [left, right] = [0, 1].map((candidate) => ballots.map((ballot) => ballot[candidate]));
      expect(majorityGrade(tally(left))).toBe(Number(majorityValue(left)[0]));
      expect(compareGrades(tally(left), tally(right))).toBe(majorityValue(left).localeCompare(majorityValue(right)));
    }),
    { numRuns: 3000 },
  );
});
