import { awaitsSafeguardConsent } from '../../board/consents.ts';
import { guardianIds, phaseOf, type BoardState, type EntryRules } from '../../board/state.ts';
import { fromBase64Url } from '../../crypto/bytes.ts';
import { hashHex } from '../../crypto/hash.ts';
import { authorityOf } from '../../election/manifest.ts';
import { castingTraitsOf } from '../../format/schemes.ts';
import { present } from '../../lists.ts';
import { outOfTurn, refuse, type Refusal } from '../../refusal.ts';
import { ceremonyHash, ceremonyOf, commitmentHash, hasSealedShares } from './ceremony.ts';
import { elGamalElectionOf } from './election.ts';
import { contributionsOf, shuffleOf } from './state.ts';

type Round = ReadonlyMap<string, unknown>;

/** A guardian speaks once a round, and only when all have spoken in the round before. */
function checkRound(state: BoardState, author: string, round: Round, before?: Round): Refusal | undefined {
  if (phaseOf(state) !== 'ceremony') return outOfTurn('The key ceremony is over.');
  if (awaitsSafeguardConsent(state)) return outOfTurn("The manifest's weak safeguards need consent first.");
  if (before && before.size < guardianIds(state).length)
    return outOfTurn("The ceremony's round before is not complete.");
  return round.has(author) ? outOfTurn(`${author} has taken this round of the ceremony already.`) : undefined;
}

/**
 * What `key-shares` adds where people compare words. An entry is signed for the manifest alone, so without this a corrupt
 * guardian could vary its own part under the others' old entries until the words were those of another election.
 */
export function roundOf(state: BoardState): { round?: string } {
  if (!castingTraitsOf(state.manifest).registrarIsWitness) return {};
  const announced = guardianIds(state).map((id) => present(shuffleOf(state).keyCommitments.get(id), 'a commitment'));
  return { round: hashHex('key-round', state.manifestHash, announced) };
}

export const ceremonyRules: EntryRules<'key-commitment' | 'key-shares' | 'key-complaint' | 'key-confirmation'> = {
  'key-commitment'(state, { author, body }) {
    const refusal = checkRound(state, author, shuffleOf(state).keyCommitments);
    if (!refusal) shuffleOf(state).keyCommitments.set(author, body.hash);
    return refusal;
  },

  'key-shares'(state, { author, body }) {
    const refusal = checkRound(state, author, shuffleOf(state).contributions, shuffleOf(state).keyCommitments);
    if (refusal) return refusal;
    if (commitmentHash(state.manifestHash, author, body.commitments) !== shuffleOf(state).keyCommitments.get(author)) {
      return refuse('conflict', `${author} opens other commitments than it announced.`);
    }
    if (('round' in body ? body.round : undefined) !== roundOf(state).round)
      return refuse('conflict', `${author} saw another first round than this board holds.`);
    if (body.shares.length !== guardianIds(state).length)
      return refuse('malformed', 'Each guardian needs one sealed share.');
    const ceremony = ceremonyOf(state.manifest, state.backend);
    if ((body.valueHash !== undefined) !== ceremony.slotCount > 0)
      return refuse('malformed', 'A contribution has the hash of a random value exactly where there are return codes.');
    if (state.manifest.version > 1 && !hasSealedShares(ceremony, body))
      return refuse('malformed', 'A sealed share has the wrong length.');
    shuffleOf(state).contributions.set(author, body);
    return undefined;
  },

  'key-complaint'(state, { author, body }) {
    const refusal = checkRound(state, author, shuffleOf(state).keyConfirmations, shuffleOf(state).contributions);
    if (refusal) return refusal;
    if (!authorityOf(state.manifest, body.accused)) return refuse('malformed', `There is no ${body.accused}.`);
    shuffleOf(state).keyComplaint = { ...body, author };
    return undefined;
  },

  'key-confirmation'(state, { author, body }) {
    const refusal = checkRound(state, author, shuffleOf(state).keyConfirmations, shuffleOf(state).contributions);
    if (refusal) return refusal;
    const { manifest, manifestHash, group, keyCount, slotCount } = ceremonyOf(state.manifest, state.backend);
    const count = (keys: string): number => fromBase64Url(keys).length / group.elementLength;
    if (count(body.keys) !== keyCount || count(body.codesKeys) !== slotCount) {
      return refuse('malformed', 'The number of keys does not fit the manifest.');
    }
    for (const [other, signed] of shuffleOf(state).keyConfirmations) {
      if (signed.keys !== body.keys || signed.codesKeys !== body.codesKeys) {
        return refuse('conflict', `${author} signs other keys than ${other}.`);
      }
    }
    shuffleOf(state).keyConfirmations.set(author, body);
    if (shuffleOf(state).keyConfirmations.size === guardianIds(state).length) {
      state.election = elGamalElectionOf(
        { manifest, ceremony: ceremonyHash(manifestHash, contributionsOf(state)), ...body },
        state.backend,
      );
    }
    return undefined;
  },
};
