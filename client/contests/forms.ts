import type { Contest, Kind, OfKind } from '@tabella/shared/contests/contest';
import { approvalForms, chooseForms } from './choose/forms.ts';
import type { KindForms } from './common/forms.ts';
import { listForms } from './list/forms.ts';
import { majorityJudgmentForms } from './majority-judgment/forms.ts';
import { rankedForms } from './ranked/forms.ts';
import { referendumForms } from './referendum/forms.ts';
import { scoreForms, starForms } from './score/forms.ts';

const FORMS: { [K in Kind]: KindForms<OfKind<Contest, K>> } = {
  referendum: referendumForms,
  choose: chooseForms,
  approval: approvalForms,
  ranked: rankedForms,
  list: listForms,
  score: scoreForms,
  star: starForms,
  'majority-judgment': majorityJudgmentForms,
};

export const formsOf = ({ kind }: { kind: Kind }): KindForms<Contest> => FORMS[kind];
