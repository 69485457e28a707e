/** The parts of a definition that must fit its roll. An unfinished draft has them too. */
import type { Condition } from '../contests/common/voters.ts';
import type { Contest } from '../contests/contest.ts';
import { contestAsksForWeights } from '../election/asks-for-weights.ts';
import type { Definition } from '../election/definition.ts';
import type { CastingTerms } from '../format/schemes.ts';
import { weighingOf, type Weighing } from '../format/weighing.ts';

export interface ContestOnRoll {
  readonly id: string;
  readonly eligible?: readonly Condition[] | undefined;
  /** Whether it says in so many words that weights count. */
  readonly asksForWeights: boolean;
  /** What it would be if the roll had weights. */
  readonly weighing: Weighing;
}

type Settings = 'suite' | 'casting' | 'styles' | 'units' | 'minimumListSize';

export interface RollTerms extends Pick<Definition, Settings | 'exactTotals' | 'weightClasses' | 'proxies'> {
  readonly contests: readonly ContestOnRoll[];
}

export function contestOnRoll(terms: CastingTerms, contest: Contest): ContestOnRoll {
  const { id, eligible } = contest;
  const asksForWeights = contestAsksForWeights(contest);
  const { suite, casting } = terms;
  return { id, eligible, asksForWeights, weighing: weighingOf({ suite, casting, weights: {} }, contest) };
}

export const rollTermsOf = (definition: Definition): RollTerms => ({
  ...definition,
  contests: definition.contests.map((contest) => contestOnRoll(definition, contest)),
});
