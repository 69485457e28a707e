/** The small lists that wait for a decision, and what each decision would lead to. */
import type { ElectionStatus } from '@tabella/shared/api/status';
import { at } from '@tabella/shared/lists';
import { listsIn, undecidedLists } from '@tabella/shared/protocol/progress';

export interface SmallList {
  readonly number: number;
  readonly ballots: number;
  /** How many of them have a rare weight, if that is why the list is small. */
  readonly rareWeights: number | undefined;
  /** Only its totals would be opened. */
  readonly summed: boolean | undefined;
  readonly contests: readonly string[];
  /** Null for a pool of units, and unless results are reported by unit. */
  readonly unit: string | null;
  /** Only for onions, which are listed by style. */
  readonly style: string | undefined;
  /** Those of its contests that no other list can give a result. */
  readonly lost: readonly string[];
}

export function smallListsOf(status: ElectionStatus): SmallList[] {
  const all = listsIn(status);
  return undecidedLists(status).map((number) => {
    const { ballots, rareWeights, summed, contests, unit, style } = at(all, number);
    const hasOthers = (contest: string): boolean =>
      all.some((list, other) => other !== number && list.decision !== 'withheld' && list.contests.includes(contest));
    const lost = contests.filter((contest) => !hasOthers(contest));
    return { number, ballots, rareWeights, summed, contests, unit, style, lost };
  });
}
