/** What a new draft takes over from an election: what officials chose, and nothing that merely held at the time. */
import type { Terms } from '../election/definition.ts';
import { defaultQuorum, type Manifest } from '../election/manifest.ts';
import { SAFE_LIST_SIZE } from '../format/safeguards.ts';
import { traitsOf } from '../format/schemes.ts';
import { proposedTripWires } from '../tally/trip-wires/plan.ts';

/** A manifest does not say which of its values were defaults, so it passes on only those that none could have given. */
export function termsToCopy({
  manifest,
  cards,
}: {
  manifest: Manifest;
  cards: Record<'live' | 'revoked' | 'void', number>;
}): Terms {
  const { twoOfficials, delivery, quorum, tripWires = 0, minimumListSize, ...terms } = manifest;
  const everIssued = cards.live + cards.revoked + cards.void;
  const isChosenQuorum =
    !traitsOf(manifest).needsEveryGuardian && quorum !== defaultQuorum(manifest.authorities.guardians.length);
  return {
    ...terms,
    // A rehearsal opens a single ballot.
    minimumListSize: manifest.sample ? Math.max(minimumListSize, SAFE_LIST_SIZE) : minimumListSize,
    ...(twoOfficials && { twoOfficials }),
    ...(delivery === 'print' && !manifest.sample && { delivery }),
    ...(isChosenQuorum && { quorum }),
    ...(everIssued > 0 && tripWires > proposedTripWires(everIssued) && { tripWires }),
  };
}
