/** Here a candidate's grades are how many voters gave each grade, best first. All candidates have the same voters. */
import { quotientOf, sum } from '../../count/exact.ts';
import { at } from '../../lists.ts';

/** The best grade that more than half of the voters give or exceed; -1 without voters. */
export function majorityGrade(grades: readonly number[]): number {
  const voters = sum(grades);
  let reached = 0;
  return grades.findIndex((count) => 2 * (reached += count) > voters);
}

/**
 * Negative if `left` is better, by Balinski and Laraki's rule: take one majority grade away from both until they
 * differ. With the grades laid out in a row, that reads outwards from the middle, so the difference that it meets first
 * is found without walking there.
 */
export function compareGrades(left: readonly number[], right: readonly number[]): number {
  const voters = sum(left);
  const middle = quotientOf(voters, 2);
  const betterSideFirst = voters % 2 === 0;
  const turnOf = (place: number): number =>
    2 * Math.abs(place - middle) - (place !== middle && place < middle === betterSideFirst ? 1 : 0);

  let earliest = { turn: Infinity, sign: 0 };
  let [leftReached, rightReached] = [0, 0];
  left.forEach((count, grade) => {
    leftReached += count;
    rightReached += at(right, grade);
    if (leftReached === rightReached) return;
    // Between these two places, one candidate has this grade or better and the other does not.
    const [from, until] = [Math.min(leftReached, rightReached), Math.max(leftReached, rightReached)];
    const turn = turnOf(Math.min(Math.max(middle, from), until - 1));
    if (turn < earliest.turn) earliest = { turn, sign: Math.sign(rightReached - leftReached) };
  });
  return earliest.sign;
}
