/** A party's id, which is its place in the manifest, and its keys and signatures. */
import * as z from 'zod';
import { ED25519_KEY_LENGTH, ED25519_SIGNATURE_LENGTH } from '../crypto/ed25519.ts';
import { base64 } from '../schema.ts';

/** `server`, `registrar`, or `guardian-` or `auditor-` and a number from 1: a party's place in the manifest. */
export const PartyId = z
  .string()
  .regex(/^(server|registrar|(guardian|auditor)-[1-9]\d?)$/, 'Expected the id of a party');
export const GuardianId = z.string().regex(/^guardian-[1-9]\d?$/, 'Expected the id of a guardian');
export const AuditorId = z.string().regex(/^auditor-[1-9]\d?$/, 'Expected the id of an auditor');
export const MixerId = z.string().regex(/^(guardian|auditor)-[1-9]\d?$/, 'Expected the id of a guardian or auditor');

export const PublicKeys = z.strictObject({
  ed25519: base64(ED25519_KEY_LENGTH),
  mldsa65: base64(1952),
  xwing: base64(1216),
});
export type PublicKeys = z.infer<typeof PublicKeys>;

export const DualSignature = z.strictObject({ ed25519: base64(ED25519_SIGNATURE_LENGTH), mldsa65: base64(3309) });
export type DualSignature = z.infer<typeof DualSignature>;
