/** An onion as its voter casts it. */
import { toBase64Url } from '../../crypto/bytes.ts';
import { labelled } from '../../crypto/hash.ts';
import type { Random } from '../../crypto/random.ts';
import type { Election } from '../../election/election.ts';
import { OnionBallot, onionTracker } from '../../format/ballots.ts';

/** By the voter's key. The tracker covers the whole onion. */
export function castMessage(fingerprint: string, card: string, tracker: string): Uint8Array {
  return labelled('onion-vote', fingerprint, card, tracker);
}

/** Only for an onion that the voter casts: one that was audited has given its seed away. */
export function signOnion(
  { fingerprint, suite }: Election,
  card: string,
  onion: Uint8Array,
  privateKey: Uint8Array,
  random: Random,
): OnionBallot {
  const message = castMessage(fingerprint, card, onionTracker(fingerprint, card, onion));
  return { card, onion: toBase64Url(onion), signature: toBase64Url(suite.voterKeys.sign(privateKey, message, random)) };
}
