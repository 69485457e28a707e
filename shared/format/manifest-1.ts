import * as z from 'zod';
import { Digest, Id, Instant, plainText } from '../schema.ts';
import { Language, Name, Paragraphs } from '../text.ts';
import { Contest1 } from './contests-1.ts';
import { PublicKeys } from './parties.ts';

export const Authority = z.strictObject({ name: plainText(100), keys: PublicKeys });
export type Authority = z.infer<typeof Authority>;

export const Authorities = z.strictObject({
  server: Authority,
  registrar: Authority,
  guardians: z.array(Authority).min(1).max(16),
  /** Only in a suite with trip wires. */
  auditors: z.array(Authority).min(1).max(16).optional(),
});
export type Authorities = z.infer<typeof Authorities>;

const group = { id: Id, name: Name.optional(), groups: z.array(plainText(300)).max(1000) };

export const Manifest1 = z.strictObject({
  version: z.literal(1),
  id: Id,
  createdAt: Instant,
  title: Name,
  description: Paragraphs.optional(),
  languages: z.array(Language).min(1).max(20),
  suite: z.enum(['ristretto255', 'modp-2048', 'modp-3072', 'post-quantum']),
  authorities: Authorities,
  quorum: z.int().min(1),
  kem: z.enum(['x-wing', 'ml-kem-1024', 'frodokem-976']).optional(),
  tripWires: z.int().min(1).max(1_000_000).optional(),
  opensAt: Instant.optional(),
  closesAt: Instant,
  // Only the form is checked, since runtimes know different zones and all must agree on a manifest.
  timeZone: z.string().regex(/^[\w+\-/]{1,64}$/),
  contests: z.array(Contest1).min(1).max(100),
  styles: z
    .array(z.strictObject({ ...group, contests: z.array(Id).min(1).max(100) }))
    .min(1)
    .max(500),
  units: z.array(z.strictObject(group)).min(1).max(500),
  reportByUnit: z.boolean(),
  minimumListSize: z.int().min(1).max(1_000_000),
  twoOfficials: z.boolean().optional(),
  secondFactor: z.enum(['birth-date', 'sign-on']).optional(),
  /** All parties run on one machine, and officials' consent on the board stands for that of their operators. */
  oneMachine: z.boolean(),
  /** A demonstration: anyone may take one of its cards. */
  sample: z.boolean(),
  /** The hash of the list of the client's files. */
  clientRelease: Digest,
});
