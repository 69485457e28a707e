import * as z from 'zod';
import { compareGrades, majorityGrade } from '../count/majority-judgment.ts';
import { groupsOfEquals, Outcome } from '../count/outcome.ts';
import { at } from '../lists.ts';
import { Count, Id } from '../schema.ts';
import { Name } from '../text.ts';
import { checkAtMost, checkIds, checkOptions } from './checks.ts';
import { Candidates, contestBasics, named, Seats, Turnout, type ContestKind } from './kind.ts';
import { randomSteps, scaleFields, scaleMarks, ScaleTally } from './scales.ts';

export const MajorityJudgment = z
  .strictObject({
    ...contestBasics,
    kind: z.literal('majority-judgment'),
    seats: Seats.default(1),
    /** Best first. */
    grades: z
      .array(z.strictObject({ id: Id, name: Name }))
      .min(2)
      .max(20),
    candidates: Candidates,
  })
  .superRefine(({ candidates, grades, seats }, context) => {
    checkIds(context, ['candidates'], candidates);
    checkIds(context, ['grades'], grades);
    checkAtMost(context, 'seats', seats, candidates.length);
    checkOptions(context, 'candidates', candidates.length * (grades.length + 1), 'list fewer candidates or grades');
  });
export type MajorityJudgment = z.infer<typeof MajorityJudgment>;

export interface MajorityJudgmentChoice {
  readonly kind: 'majority-judgment';
  /** For each candidate, in the contest's order: a grade's id, or null for blank. */
  readonly grades: readonly (string | null)[];
}

export const MajorityJudgmentResult = z.strictObject({
  ...Outcome.shape,
  kind: z.literal('majority-judgment'),
  turnout: Turnout,
  candidates: z.array(
    z.strictObject({
      candidate: Id,
      /** How many valid ballots gave each grade, best first. */
      grades: z.array(Count),
      /** How many of the worst grades were blanks. */
      blank: Count,
      /** Null without a valid ballot. */
      majorityGrade: Id.nullable(),
    }),
  ),
  /** All who got any grade above the worst, best first, with equals together. */
  order: z.array(z.array(Id)),
});
export type MajorityJudgmentResult = z.infer<typeof MajorityJudgmentResult>;

export const majorityJudgment: ContestKind<MajorityJudgment, MajorityJudgmentChoice, MajorityJudgmentResult> = {
  fields: ({ candidates, grades }) => scaleFields(candidates, grades.map(named)),
  marks({ candidates, grades }, choice) {
    const steps = choice.grades.map((given) => (given === null ? null : grades.findIndex(({ id }) => id === given)));
    return scaleMarks(candidates.length, grades.length, steps);
  },
  blankChoice: ({ kind, candidates }) => ({ kind, grades: candidates.map(() => null) }),
  randomChoice: ({ kind, candidates, grades }, below) => ({
    kind,
    grades: randomSteps(candidates.length, grades.length, below).map((step) =>
      step === null ? null : at(grades, step).id,
    ),
  }),
  counter({ kind, candidates, grades, seats }) {
    const worst = grades.length - 1;
    const tally = new ScaleTally(candidates, grades.length, worst);
    return {
      add: (marks) => tally.add(marks),
      addPaper: (countsOf) => tally.addPaper(countsOf),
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
};
