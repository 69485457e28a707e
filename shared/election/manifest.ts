import * as z from 'zod';
import { canonicalJson } from '../canonical-json.ts';
import { hashHex } from '../crypto/hash.ts';
import { PublicKeys } from '../crypto/identity.ts';
import { firstRepeated } from '../lists.ts';
import { Digest, Id, Instant, plainText } from '../schema.ts';
import { checkDefinition, definitionShape, MOST_AUDITORS, MOST_GUARDIANS } from './definition.ts';
import { methodOf } from './suite.ts';

export const Authority = z.strictObject({ name: plainText(100), keys: PublicKeys });
export type Authority = z.infer<typeof Authority>;

export const Authorities = z.strictObject({
  server: Authority,
  registrar: Authority,
  guardians: z.array(Authority).min(1).max(MOST_GUARDIANS),
  /** Only in a suite with trip wires. */
  auditors: z.array(Authority).min(1).max(MOST_AUDITORS).optional(),
});
export type Authorities = z.infer<typeof Authorities>;

/** The first entry of an election's board. Nothing in it changes, except that guardians may extend `closesAt`. */
export const Manifest = z
  .strictObject({
    ...definitionShape,
    id: Id,
    createdAt: Instant,
    closesAt: Instant,
    quorum: z.int().min(1),
    authorities: Authorities,
    /** All parties run on one machine, and an official's confirmation stands for their operators' consent. */
    oneMachine: z.boolean(),
    /** A demonstration: anyone may take one of its cards. */
    sample: z.boolean(),
    /** The hash of the list of the client's files. */
    clientRelease: Digest,
  })
  .superRefine((manifest, context) => {
    checkDefinition(manifest, context);
    const guardians = manifest.authorities.guardians.length;
    if (2 * manifest.quorum <= guardians || manifest.quorum > guardians) {
      const message = `The quorum must be more than half of the ${guardians} guardians, and no more than all`;
      context.addIssue({ code: 'custom', path: ['quorum'], message });
    }
    const complain = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
    if (methodOf(manifest) === 'trip-wires') {
      if (manifest.quorum !== guardians) complain(['quorum'], `This suite needs all ${guardians} guardians`);
      if (!manifest.authorities.auditors) complain(['authorities', 'auditors'], 'This suite needs an auditor');
      for (const key of ['kem', 'tripWires'] as const) if (!manifest[key]) complain([key], 'This suite needs it');
    } else if (manifest.authorities.auditors) {
      complain(['authorities', 'auditors'], `The suite ${manifest.suite} has no auditors`);
    }
    if (firstRepeated(partiesOf(manifest.authorities).flatMap(({ keys }) => Object.values(keys)))) {
      context.addIssue({ code: 'custom', path: ['authorities'], message: 'Two authorities share a key' });
    }
  });
export type Manifest = z.infer<typeof Manifest>;

/** `server`, `registrar`, or `guardian-` or `auditor-` and a number from 1: a party's place in the manifest. */
export const PartyId = z
  .string()
  .regex(/^(server|registrar|(guardian|auditor)-[1-9]\d?)$/, 'Expected the id of a party');
export const GuardianId = z.string().regex(/^guardian-[1-9]\d?$/, 'Expected the id of a guardian');
export const AuditorId = z.string().regex(/^auditor-[1-9]\d?$/, 'Expected the id of an auditor');
export const MixerId = z.string().regex(/^(guardian|auditor)-[1-9]\d?$/, 'Expected the id of a guardian or auditor');

export const Role = z.enum(['server', 'registrar', 'guardian', 'auditor']);
export type Role = z.infer<typeof Role>;

export const roleOf = (partyId: string): Role => Role.parse(partyId.split('-')[0]);

export interface Party extends Authority {
  readonly id: string;
}

export const guardianId = (number: number): string => `guardian-${number}`;
export const guardianNumber = (id: string): number => Number(id.slice('guardian-'.length));

export function guardiansOf({ guardians }: Authorities): Party[] {
  return guardians.map((guardian, index) => ({ ...guardian, id: guardianId(index + 1) }));
}

export const auditorId = (number: number): string => `auditor-${number}`;

export function auditorsOf({ auditors = [] }: Authorities): Party[] {
  return auditors.map((auditor, index) => ({ ...auditor, id: auditorId(index + 1) }));
}

/** Those who mix, and cosign the board. With onions this is the order of their layers, from the outside. */
export function mixersOf(authorities: Authorities): Party[] {
  return [...auditorsOf(authorities), ...guardiansOf(authorities)];
}

export function partiesOf(authorities: Authorities): Party[] {
  const { server, registrar } = authorities;
  return [
    { ...server, id: 'server' },
    { ...registrar, id: 'registrar' },
    ...guardiansOf(authorities),
    ...auditorsOf(authorities),
  ];
}

export function authorityOf({ authorities }: Manifest, id: string): Authority | undefined {
  if (id === 'server' || id === 'registrar') return authorities[id];
  const [, role, number] = /^(guardian|auditor)-([1-9]\d?)$/.exec(id) ?? [];
  return (role === 'auditor' ? authorities.auditors : authorities.guardians)?.[Number(number) - 1];
}

export function manifestHash(manifest: Manifest): string {
  return hashHex('manifest', canonicalJson(manifest));
}

/** The smallest quorum that withstands one corrupt guardian, or all of them if there are too few for that. */
export function defaultQuorum(guardians: number): number {
  return Math.min(guardians, Math.ceil(guardians / 2) + 1);
}

/** How many guardians may be corrupt, and how many may be away, without harm. */
export function tolerance(guardians: number, quorum: number): { corrupt: number; absent: number } {
  return { corrupt: 2 * quorum - guardians - 1, absent: guardians - quorum };
}
