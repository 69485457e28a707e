import type { RuleName } from '@tabella/shared/contests/common/drafting';
import type { Score, Star } from '@tabella/shared/contests/score/schema';
import { range } from '@tabella/shared/lists';
import { OFFICE, SEATS_FIELD, UNRATED_HINT, type KindForms, type RuleField } from '../common/forms.ts';

const maxScore: RuleField = { label: 'Highest score', hint: 'The lowest is 0.' };

export const scoreForms: KindForms<Score, RuleName<Score>> = {
  name: 'Score candidates',
  note: 'Voters give points. The highest total wins.',
  ...OFFICE,
  rules: { seats: SEATS_FIELD, maxScore },
  paperColumns: {
    hint: UNRATED_HINT,
    labels: (contest) => range(contest.maxScore + 1).map((score) => (score === 1 ? '1 point' : `${score} points`)),
  },
};

export const starForms: KindForms<Star, Exclude<RuleName<Star>, 'seats'>> = {
  name: 'Score, then run-off',
  note: 'STAR: of the two with most points, the one whom more voters prefer.',
  ...OFFICE,
  rules: { maxScore },
};
