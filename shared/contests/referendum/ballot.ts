import { at } from '../../lists.ts';
import { refuse } from '../../refusal.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { blanks } from '../common/marks.ts';
import type { Referendum, ReferendumChoice } from './schema.ts';

const ANSWERS = ['yes', 'no', 'blank'] as const;

export const referendumBallot: BallotRules<Referendum, ReferendumChoice> = {
  slate: () => ({ answers: ['yes', 'no'] }),
  fields: () => [{ slots: 1, options: [{ type: 'answer', id: 'yes' }, { type: 'answer', id: 'no' }, ...blanks(1)] }],
  marks: (_contest, { answer }) =>
    ANSWERS.includes(answer)
      ? { fields: [[ANSWERS.indexOf(answer)]], writeIns: [] }
      : refuse('invalid-ballot', 'The answer must be Yes, No or blank.'),
  blankChoice: () => ({ kind: 'referendum', answer: 'blank' }),
  randomChoice: (_contest, below) => ({ kind: 'referendum', answer: at(ANSWERS, below(ANSWERS.length)) }),
};
