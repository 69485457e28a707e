import { leastReaching } from '../../count/exact.ts';
import type { WeightAndHeads } from '../common/schema.ts';
import type { Basis } from '../common/voters.ts';
import type { Referendum } from './schema.ts';

/** In an election with weights. */
export const quorumBasisOf = ({ quorumBy, by }: Referendum): Basis => quorumBy ?? by ?? 'weight';

/** In an election with weights: how much of the eligible must cast a ballot. It is 0 where the question asks for none. */
export function quorumNeeded(contest: Referendum, eligible: WeightAndHeads): WeightAndHeads {
  const basis = quorumBasisOf(contest);
  const needed = (by: keyof WeightAndHeads): number =>
    contest.quorum !== undefined && (basis === by || basis === 'both')
      ? leastReaching(contest.quorum, eligible[by])
      : 0;
  return { weight: needed('weight'), heads: needed('heads') };
}
