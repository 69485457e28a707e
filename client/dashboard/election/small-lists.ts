/** The small lists that wait for a decision, and what each decision would lead to. */
import { undecidedLists } from '@tabella/shared/board/progress';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { at } from '@tabella/shared/lists';

export interface SmallList {
  readonly number: number;
  readonly ballots: number;
  readonly contests: readonly string[];
  /** Null for a pool of units, and unless results are reported by unit. */
  readonly unit: string | null;
  /** Only for onions, which are listed by style. */
  readonly style: string | undefined;
  /** Those of its contests that no other list can give a result. */
  readonly lost: readonly string[];
}

export function smallListsOf(status: ElectionStatus): SmallList[] {
  const { manifest, onions } = status;
  const all: (Omit<SmallList, 'number' | 'lost'> & { decision: string | null })[] = onions
    ? onions.lists.map((list) => ({ ...list, contests: contestsOfStyle(manifest, list.style).map(({ id }) => id) }))
    : status.lists.map((list) => ({ ...list, contests: [list.contest], style: undefined }));
  return undecidedLists(status).map((number) => {
    const { ballots, contests, unit, style } = at(all, number);
    const hasOthers = (contest: string): boolean =>
      all.some((list, other) => other !== number && list.decision !== 'withheld' && list.contests.includes(contest));
    return { number, ballots, contests, unit, style, lost: contests.filter((contest) => !hasOthers(contest)) };
  });
}
