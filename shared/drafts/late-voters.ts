import type { BoardState } from '../board/state.ts';
import { inRollUnit, MAX_TOTAL_WEIGHT } from '../count/weight.ts';
import { placesUnder } from '../election/card-place.ts';
import type { Voter } from '../election/roll.ts';
import { fail, isRefusal } from '../refusal.ts';
import { nameSome, RollIndex } from './roll-index.ts';

/** Refuses voters who could get no card, or not the one that was meant. */
export function checkLateVoters(
  { manifest, totalWeight }: Pick<BoardState, 'manifest' | 'totalWeight'>,
  voters: readonly Voter[],
): void {
  if (voters.length === 0) return;
  const roll = new RollIndex(voters);
  const missing = manifest.contests.flatMap(({ eligible = [] }) => eligible).find(({ column }) => !roll.column(column));
  if (missing)
    fail(
      'malformed',
      `The column “${missing.column}” decides who votes on what, and the list of new voters lacks it. Add it, even if it stays empty.`,
    );
  const placeOf = placesUnder(manifest);
  let total = totalWeight;
  for (const voter of voters) {
    const place = placeOf(voter);
    if (isRefusal(place)) {
      const { weights } = manifest;
      const isOffScale = weights && voter.weight !== undefined && place.message.startsWith('Their weight');
      const step = isOffScale ? ` Weights here go in steps of ${inRollUnit(weights, 1)}.` : '';
      fail(place.refused, `${nameSome([voter])} cannot be added. ${place.message}${step}`);
    }
    total += place.weight ?? 0;
  }
  if (total > MAX_TOTAL_WEIGHT)
    fail('too-large', 'With these voters, the weights would add up to more than this election can count.');
}
