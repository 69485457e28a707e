/** The short messages that are signed while one card votes. Each names the election, its author and the card. */
import { labelled } from '../../crypto/hash.ts';

export interface CardVote {
  readonly fingerprint: string;
  readonly card: string;
  readonly tracker: string;
}

/** By a guardian: "I answer for no other ballot of this card." */
export function lockMessage({ fingerprint, card, tracker }: CardVote, guardian: string): Uint8Array {
  return labelled('lock', fingerprint, guardian, card, tracker);
}

/** By the voter's key: "Seal the answers for this ballot to this key as well." */
export function replyKeyMessage({ fingerprint, card, tracker }: CardVote, replyKey: Uint8Array): Uint8Array {
  return labelled('reply-key', fingerprint, card, tracker, replyKey);
}

/**
 * By a guardian, over its sealed row keys. The tracker covers the ballot's own reply key. Any other is named, or a server
 * could show a device an honest answer that it cannot open, and so have the guardian blamed.
 */
export function answerMessage(
  { fingerprint, card, tracker }: CardVote,
  guardian: string,
  sealed: Uint8Array,
  newReplyKey?: Uint8Array,
): Uint8Array {
  return labelled('answer', fingerprint, guardian, card, tracker, sealed, ...(newReplyKey ? [newReplyKey] : []));
}

export function answerPurpose({ fingerprint, card, tracker }: CardVote, guardian: string): string[] {
  return ['answer', fingerprint, guardian, card, tracker];
}

/** By the key of the confirmation code. */
export function confirmationMessage({ fingerprint, card, tracker }: CardVote): Uint8Array {
  return labelled('confirmation', fingerprint, card, tracker);
}

/** By a guardian, over the key of its finalisation row. */
export function finalisationMessage(
  { fingerprint, card, tracker }: CardVote,
  guardian: string,
  key: Uint8Array,
): Uint8Array {
  return labelled('finalisation', fingerprint, guardian, card, tracker, key);
}

/** Binds a batch's sealed master key to its place, so that it opens for no other cards. */
export function masterKeyPurpose(fingerprint: string, guardian: string, cardList: string): string[] {
  return ['master-key', fingerprint, guardian, cardList];
}
