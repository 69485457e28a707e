/** What a new draft takes over from an election: what officials chose, and nothing that merely held at the time. */
import type { Definition, Terms } from '../election/definition.ts';
import { guardiansVisit, type Manifest } from '../election/manifest.ts';
import { SAFE_LIST_SIZE } from '../format/safeguards.ts';
import { castingOf, traitsOf } from '../format/schemes.ts';
import { proposedTripWires } from '../tally/trip-wires/plan.ts';
import type { Draft, Invitee } from './draft.ts';
import { proposedQuorum } from './new-manifest.ts';
import { PROPOSED_GUARDIANS, setGuardians } from './ways.ts';

/** A manifest does not say which of its values were defaults, so it passes on only those that none could have given. */
export function termsToCopy({
  manifest,
  cards,
}: {
  manifest: Manifest;
  cards: Record<'live' | 'revoked' | 'void', number>;
}): Terms & Pick<Definition, 'weightClasses'> {
  const { twoOfficials, delivery, quorum, tripWires = 0, minimumListSize, ...terms } = manifest;
  const everIssued = cards.live + cards.revoked + cards.void;
  const isChosenQuorum =
    !traitsOf(manifest).needsEveryGuardian &&
    quorum !== proposedQuorum(manifest, manifest.authorities.guardians.length);
  return {
    ...terms,
    // A rehearsal opens a single ballot.
    minimumListSize: manifest.sample ? Math.max(minimumListSize, SAFE_LIST_SIZE) : minimumListSize,
    ...(twoOfficials && { twoOfficials }),
    // A run-off must weigh its voters as the first round did. Exact totals are accepted anew each time.
    ...(manifest.weights?.classes && { weightClasses: manifest.weights.classes }),
    ...(delivery && delivery !== 'email' && !manifest.sample && { delivery }),
    ...(isChosenQuorum && { quorum }),
    ...(everIssued > 0 && tripWires > proposedTripWires(everIssued) && { tripWires }),
  };
}

/** Invited guardians make a key file for each election, so a copy has them to invite anew. */
export function withGuardiansOf(copy: Draft, manifest: Manifest, invitees: readonly Invitee[]): Draft {
  const draft = structuredClone(copy);
  if (guardiansVisit(manifest)) {
    setGuardians(draft, { guardians: manifest.authorities.guardians.length, quorum: manifest.quorum });
    draft.invitees = invitees.map(({ name, email }) => ({ name, email }));
  } else if (manifest.sample && castingOf(manifest) === 'link') {
    // Nobody chose to leave a sample's keys on the server.
    setGuardians(draft, PROPOSED_GUARDIANS);
  }
  return draft;
}
