/** What guardians sign for a voter with return codes. */
import * as z from 'zod';
import { ED25519_SIGNATURE_LENGTH } from '../crypto/ed25519.ts';
import { X25519_KEY_LENGTH } from '../crypto/sealing.ts';
import { base64 } from '../schema.ts';
import { GuardianId } from './parties.ts';
import { MAX_SLOTS } from './terms.ts';

export const ROW_KEY_LENGTH = 32;

const Signature = base64(ED25519_SIGNATURE_LENGTH);

export const Answer = z.strictObject({
  guardian: GuardianId,
  lock: Signature,
  /** The key of one row for each slot, sealed to the reply key. */
  sealed: base64().max(2 * ROW_KEY_LENGTH * MAX_SLOTS),
  signature: Signature,
});
export type Answer = z.infer<typeof Answer>;

/** Another device's reply key for a ballot that was sent, signed with the card's key. */
export const Resumption = z.strictObject({ replyKey: base64(X25519_KEY_LENGTH), signature: base64().max(2000) });
export type Resumption = z.infer<typeof Resumption>;

export const Finalisation = z.strictObject({
  guardian: GuardianId,
  key: base64(ROW_KEY_LENGTH),
  signature: Signature,
});
export type Finalisation = z.infer<typeof Finalisation>;
