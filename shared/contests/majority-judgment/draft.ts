import { SEATS_RULE, type Drafting, type RuleName } from '../common/drafting.ts';
import type { MajorityJudgment } from './schema.ts';

export const majorityJudgmentDrafting: Drafting<RuleName<MajorityJudgment>> = {
  optionGroups: ['candidates', 'grades'],
  rules: { seats: SEATS_RULE },
};
