import { SEATS_RULE, type Drafting, type DraftRule, type RuleName } from '../common/drafting.ts';
import type { Score, Star } from './schema.ts';

const maxScore: DraftRule = { type: 'number', initial: '5' };

export const scoreDrafting: Drafting<RuleName<Score>> = {
  optionGroups: ['candidates'],
  rules: { seats: SEATS_RULE, maxScore },
};

/** STAR always fills one seat. */
export const starDrafting: Drafting<Exclude<RuleName<Star>, 'seats'>> = {
  optionGroups: ['candidates'],
  rules: { maxScore },
};
