import { sum } from '../../count/exact.ts';
import { groupsOfEquals } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import { BYTES, rowsFor, seatsDecided, type Counting } from '../common/counting.ts';
import { closestPair, hasOpenSeat, toClose } from '../common/margins.ts';
import { ScaleTally, whyRatingsImpossible } from '../common/scale-tally.ts';
import { compareGrades, majorityGrade } from './grades.ts';
import type { MajorityJudgment, MajorityJudgmentResult } from './schema.ts';

/** A winner stays ahead while there is a grade that a majority gives it, or a better one, and does not give the loser. */
function margin(contest: MajorityJudgment, result: MajorityJudgmentResult): number {
  if (hasOpenSeat(contest, result)) return 1;
  const { winners, candidates, turnout } = result;
  const lead = (place: number, grade: number): number =>
    2 * sum(at(candidates, place).grades.slice(0, grade + 1)) - turnout.valid;
  return closestPair(contest.candidates, winners, (winner, loser) =>
    Math.max(
      ...at(candidates, winner).grades.map((_, grade) =>
        Math.min(toClose(lead(winner, grade)), toClose(1 - lead(loser, grade))),
      ),
    ),
  );
}

export const majorityJudgmentCounting: Counting<MajorityJudgment, MajorityJudgmentResult> = {
  counter({ kind, candidates, grades, seats }) {
    const worst = grades.length - 1;
    const tally = new ScaleTally(candidates, grades.length, worst);
    return {
      add: (marks) => tally.add(marks),
      addPaper: (countsOf) => tally.addPaper(countsOf),
      addSums: (fields) => tally.addSums(fields),
      result(turnout, ties) {
        const rows = tally.rows.map(({ candidate, steps, blank }) => {
          return { candidate, grades: steps, blank, majorityGrade: grades[majorityGrade(steps)]?.id ?? null };
        });
        const supported = rows.filter((row) => at(row.grades, worst) < turnout.valid);
        const order = groupsOfEquals(supported, (left, right) => compareGrades(left.grades, right.grades)).map(
          (equals) => equals.map((row) => row.candidate),
        );
        return { kind, turnout, candidates: rows, order, ...ties.outcome(ties.take(order, seats, 'seat')) };
      },
    };
  },
  decision: seatsDecided,
  margin,
  resultBytes: ({ candidates, grades }) => candidates.length * (120 + grades.length * BYTES.count),
  paper: {
    rows: ({ candidates, grades }) => rowsFor(candidates, grades.length),
    whyImpossible: (_contest, paper, show) => whyRatingsImpossible(paper, show),
  },
  runOff: { ranking: (_contest, { order }) => order },
};
