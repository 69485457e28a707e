/** What guardians and auditors post while the keys are made. */
import * as z from 'zod';
import { base64, Digest } from '../schema.ts';

export const PublicKeysOfElection = z.strictObject({
  /** One encoded key `h_s` for each element. With onions, the layers' keys. */
  keys: base64(),
  /** One encoded key `u_i` for each slot. Without return codes, none. */
  codesKeys: base64(),
});
export type PublicKeysOfElection = z.infer<typeof PublicKeysOfElection>;

export const Contribution = z.strictObject({
  /** For each degree from 0 to `quorum - 1`, `g` to that coefficient of every key's polynomial. */
  commitments: base64(),
  /** Knowledge of every constant term. */
  proof: base64(),
  /** Of the random value, so that an author who sends guardians different ones is named. Only with return codes. */
  valueHash: Digest.optional(),
  /** For each guardian, the author included: a random value and that guardian's share of every key, sealed. */
  shares: z.array(base64()),
});
export type Contribution = z.infer<typeof Contribution>;

export const GuardianKey = z.strictObject({ key: base64() });
export type GuardianKey = z.infer<typeof GuardianKey>;

export const AuditorKeys = z.strictObject({
  /** Of its explicit layer. */
  key: base64(),
  repetitionKey: base64(),
  /** The commitment to the seed of its trip wires. */
  tripWires: Digest,
});
export type AuditorKeys = z.infer<typeof AuditorKeys>;
