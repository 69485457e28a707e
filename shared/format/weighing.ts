/** How the weights of an election reach each contest's count. */
import { writeInCount, type Contest, type Kind } from '../contests/contest.ts';
import { castingTraitsOf, type CastingTerms } from './schemes.ts';

/** With `sums`, ballots are added up under encryption. With `copies`, a ballot is mixed once for each unit of its weight. */
export type Weighing = 'none' | 'sums' | 'copies';

const DECIDED_BY_SUMS: Record<Kind, boolean> = {
  referendum: true,
  choose: true,
  approval: true,
  score: true,
  'majority-judgment': true,
  list: false,
  ranked: false,
  star: false,
};

export function weighingOf(
  terms: CastingTerms & { readonly weights?: object | undefined },
  contest: Contest,
): Weighing {
  if (!terms.weights || contest.by === 'heads') return 'none';
  return castingTraitsOf(terms).takesSums && DECIDED_BY_SUMS[contest.kind] && writeInCount(contest) === 0
    ? 'sums'
    : 'copies';
}
