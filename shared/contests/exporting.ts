import { isRefusal } from '../refusal.ts';
import { approvalExporting, chooseExporting } from './choose/export.ts';
import type { Exporting } from './common/exporting.ts';
import type { Contest, Kind, OfKind } from './contest.ts';
import { listExporting } from './list/export.ts';
import { majorityJudgmentExporting } from './majority-judgment/export.ts';
import { rankedExporting } from './ranked/export.ts';
import { referendumExporting } from './referendum/export.ts';
import type { ContestResult } from './result.ts';
import { scoreExporting, starExporting } from './score/export.ts';

const EXPORTING: { [K in Kind]: Exporting<OfKind<Contest, K>, OfKind<ContestResult, K>> } = {
  referendum: referendumExporting,
  choose: chooseExporting,
  approval: approvalExporting,
  ranked: rankedExporting,
  list: listExporting,
  score: scoreExporting,
  star: starExporting,
  'majority-judgment': majorityJudgmentExporting,
};

export const exportingOf = ({ kind }: { kind: Kind }): Exporting<Contest, ContestResult> => EXPORTING[kind];

/** Whether the result's pages offer the contest's ballots as a BLT file. */
export function hasRankedBallots(contest: { kind: Kind }): boolean {
  const { blt } = exportingOf(contest);
  return !isRefusal(blt) && blt.isRanked;
}
