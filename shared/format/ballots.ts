/** Each form of ballot, and its tracker. */
import * as z from 'zod';
import { fromBase64Url } from '../crypto/bytes.ts';
import { ED25519_SIGNATURE_LENGTH } from '../crypto/ed25519.ts';
import { hashHex, labelled } from '../crypto/hash.ts';
import { X25519_KEY_LENGTH } from '../crypto/sealing.ts';
import { base64, CardId, Digest } from '../schema.ts';
import { GuardianId } from './parties.ts';

export const Ballot = z.strictObject({
  card: CardId,
  /** `a`, then `b_s` for each element. */
  vote: base64(),
  /** `c`, then `d_i` for each slot: the encrypted partial return codes. */
  codes: base64(),
  proof: base64(),
  replyKey: base64(X25519_KEY_LENGTH),
  signature: base64(),
});
export type Ballot = z.infer<typeof Ballot>;

export const Lock = z.strictObject({ guardian: GuardianId, signature: base64(ED25519_SIGNATURE_LENGTH) });
export type Lock = z.infer<typeof Lock>;

/** A ballot as the board holds it. */
export const ConfirmedBallot = z.strictObject({
  ballot: Ballot,
  locks: z.array(Lock).max(16),
  confirmation: base64(ED25519_SIGNATURE_LENGTH),
});
export type ConfirmedBallot = z.infer<typeof ConfirmedBallot>;

type Unsigned = Omit<Ballot, 'signature'>;

const signedParts = ({ vote, codes, proof, replyKey }: Unsigned): Uint8Array[] =>
  [vote, codes, proof, replyKey].map(fromBase64Url);

export function ballotMessage(fingerprint: string, ballot: Unsigned): Uint8Array {
  return labelled('vote', fingerprint, ballot.card, ...signedParts(ballot));
}

export function trackerOf(fingerprint: string, ballot: BoardedBallot['ballot']): string {
  if ('previous' in ballot)
    return hashHex('link-tracker', fingerprint, ...linkParts(ballot), fromBase64Url(ballot.signature));
  if ('onion' in ballot) return onionTracker(fingerprint, ballot.card, fromBase64Url(ballot.onion));
  return hashHex('tracker', fingerprint, ballot.card, ...signedParts(ballot), fromBase64Url(ballot.signature));
}

export const OnionBallot = z.strictObject({ card: CardId, onion: base64(), signature: base64() });
export type OnionBallot = z.infer<typeof OnionBallot>;

/** As the board holds it. */
export const CastOnion = z.strictObject({ ballot: OnionBallot });
export type CastOnion = z.infer<typeof CastOnion>;

/** It covers no signature, since the second device has no key. */
export function onionTracker(fingerprint: string, card: string, onion: Uint8Array): string {
  return hashHex('onion-tracker', fingerprint, card, onion);
}

export const LinkBallot = z.strictObject({
  card: CardId,
  /** The tracker of the voter's last ballot. */
  previous: Digest.nullable(),
  /** `a`, then `b_s` for each element. */
  vote: base64(),
  /** 64 bytes, and more for each summed contest. */
  proof: base64(),
  signature: base64(ED25519_SIGNATURE_LENGTH),
});
export type LinkBallot = z.infer<typeof LinkBallot>;

/** As the board holds it, with the registrar's lock. */
export const LockedBallot = z.strictObject({ ballot: LinkBallot, lock: base64(ED25519_SIGNATURE_LENGTH) });
export type LockedBallot = z.infer<typeof LockedBallot>;

function linkParts({ card, previous, vote, proof }: Omit<LinkBallot, 'signature'>): (string | Uint8Array)[] {
  return [card, previous ?? '', fromBase64Url(vote), fromBase64Url(proof)];
}

export function linkBallotMessage(fingerprint: string, ballot: Omit<LinkBallot, 'signature'>): Uint8Array {
  return labelled('link-vote', fingerprint, ...linkParts(ballot));
}

/** The fold takes only the form of the election's own casting scheme. */
export const BoardedBallot = z.union([ConfirmedBallot, CastOnion, LockedBallot]);
export type BoardedBallot = z.infer<typeof BoardedBallot>;
