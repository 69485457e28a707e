/** A party's id is its place in the manifest. */
import * as z from 'zod';

/** `server`, `registrar`, or `guardian-` or `auditor-` and a number from 1: a party's place in the manifest. */
export const PartyId = z
  .string()
  .regex(/^(server|registrar|(guardian|auditor)-[1-9]\d?)$/, 'Expected the id of a party');
export const GuardianId = z.string().regex(/^guardian-[1-9]\d?$/, 'Expected the id of a guardian');
export const AuditorId = z.string().regex(/^auditor-[1-9]\d?$/, 'Expected the id of an auditor');
export const MixerId = z.string().regex(/^(guardian|auditor)-[1-9]\d?$/, 'Expected the id of a guardian or auditor');
