/** What a summed list must open to, added up in the clear and with none of the code that makes its bits. */
import type { Marks } from '../../contests/common/marks.ts';
import { fieldsOf, judgeOf, type Contest } from '../../contests/contest.ts';
import { sum } from '../../count/exact.ts';
import type { OpenedList, OptionTotals } from '../../election/result.ts';
import { at } from '../../lists.ts';

export interface WeightedVote {
  readonly marks: Marks;
  readonly weight: number;
}

const weightOf = (votes: readonly WeightedVote[]): number => sum(votes.map(({ weight }) => weight));

function totalsOf(contest: Contest, votes: readonly WeightedVote[]): OptionTotals {
  const judge = judgeOf(contest);
  const valid = votes.filter(({ marks }) => judge(marks) === 'valid');
  const fields = fieldsOf(contest).map(({ options, slots }, field) =>
    options.map(({ type }, position) =>
      type === 'blank' && slots > 1
        ? 0
        : weightOf(valid.filter(({ marks }) => at(marks.fields, field).includes(position))),
    ),
  );
  return { cast: weightOf(votes), blank: weightOf(votes) - weightOf(valid), fields };
}

export function plainTotals(contest: Contest, votes: readonly WeightedVote[]): NonNullable<OpenedList['sums']> {
  const heads = votes.map(({ marks }) => ({ marks, weight: 1 }));
  return { weight: totalsOf(contest, votes), ...(contest.by === 'both' && { heads: totalsOf(contest, heads) }) };
}
