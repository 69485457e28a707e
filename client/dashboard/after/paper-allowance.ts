import type { ElectionStatus } from '@tabella/shared/api/status';
import type { PaperTotals } from '@tabella/shared/contests/common/ruling';
import type { Contest } from '@tabella/shared/contests/contest';
import { paperInForce } from '@tabella/shared/contests/paper';
import { countedContests, type Result } from '@tabella/shared/election/result';

/** What one contest can take on paper. */
export interface PaperAllowance {
  readonly contest: Contest;
  readonly sources: readonly PaperTotals[];
  /** Those who were marked for paper, or whose envelope was recorded, and their whole weight. */
  readonly voters: number;
  readonly weight: number;
}

/** Of the contests in which anyone can have voted on paper. */
export function paperAllowances({ manifest, envelopes }: ElectionStatus, result: Result): PaperAllowance[] {
  return countedContests(manifest, result)
    .map(({ contest, electorate, electorateWeight }) => {
      const { added = 0, addedWeight = 0 } = envelopes.find((each) => each.contest === contest.id) ?? {};
      return {
        contest,
        sources: paperInForce(result.rulings, contest.id),
        voters: (electorate?.paper ?? 0) + added,
        weight: (electorateWeight?.paper ?? 0) + addedWeight,
      };
    })
    .filter(({ voters }) => voters + (manifest.paper?.withoutCard ?? 0) > 0);
}
