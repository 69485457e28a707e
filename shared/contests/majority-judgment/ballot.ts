import { at } from '../../lists.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { named } from '../common/marks.ts';
import { randomSteps, scaleFields, scaleMarks } from '../common/scales.ts';
import type { MajorityJudgment, MajorityJudgmentChoice } from './schema.ts';

export const majorityJudgmentBallot: BallotRules<MajorityJudgment, MajorityJudgmentChoice> = {
  slate: ({ seats, candidates }) => ({ seats, candidates }),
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
};
