import type { Contest, Kind, OfKind } from '@tabella/shared/contests/contest';
import type { ContestResult } from '@tabella/shared/contests/result';
import { chooseResultView } from './choose/result.tsx';
import type { KindResultView } from './common/result-view.ts';
import { listResultView } from './list/result.tsx';
import { majorityJudgmentResultView } from './majority-judgment/result.tsx';
import { rankedResultView } from './ranked/result.tsx';
import { referendumResultView } from './referendum/result.tsx';
import { scoreResultView } from './score/result.tsx';

const RESULT_VIEWS: { [K in Kind]: KindResultView<OfKind<Contest, K>, OfKind<ContestResult, K>> } = {
  referendum: referendumResultView,
  choose: chooseResultView,
  approval: chooseResultView,
  ranked: rankedResultView,
  list: listResultView,
  score: scoreResultView,
  star: scoreResultView,
  'majority-judgment': majorityJudgmentResultView,
};

export const resultViewOf = ({ kind }: { kind: Kind }): KindResultView<Contest, ContestResult> => RESULT_VIEWS[kind];
