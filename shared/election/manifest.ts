import * as z from 'zod';
import { canonicalJson } from '../canonical-json.ts';
import { Contest } from '../contests/contest.ts';
import { hashHex } from '../crypto/hash.ts';
import { Authorities, Authority, Manifest1 } from '../format/manifest-1.ts';
import { Manifest2 } from '../format/manifest-2.ts';
import type { FormatVersion } from '../format/version.ts';
import { firstRepeated } from '../lists.ts';
import { checkTerms } from './definition.ts';
import { methodOf } from './suite.ts';

export { Authorities, Authority };

/** The first entry of an election's board. Nothing in it changes, except that guardians may extend `closesAt`. */
export type Manifest = Omit<z.infer<typeof Manifest1>, 'version'> &
  Partial<Omit<z.infer<typeof Manifest2>, keyof z.infer<typeof Manifest1>>> & { version: FormatVersion };

/** What a manifest must obey beyond its form. */
export function checkManifest(manifest: Manifest, context: z.RefinementCtx): void {
  const complain = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  if (context.issues.length > 0) return;
  for (const { path, message } of z.array(Contest).safeParse(manifest.contests).error?.issues ?? [])
    complain(['contests', ...path], message);
  checkTerms(manifest, context);
  const guardians = manifest.authorities.guardians.length;
  if (2 * manifest.quorum <= guardians || manifest.quorum > guardians)
    complain(['quorum'], `The quorum must be more than half of the ${guardians} guardians, and no more than all`);
  if (methodOf(manifest) === 'trip-wires') {
    if (manifest.quorum !== guardians) complain(['quorum'], `This suite needs all ${guardians} guardians`);
    if (!manifest.authorities.auditors) complain(['authorities', 'auditors'], 'This suite needs an auditor');
    for (const key of ['kem', 'tripWires'] as const) if (!manifest[key]) complain([key], 'This suite needs it');
    if (manifest.version > 1 && manifest.tripWiresPerBallot === undefined)
      complain(['tripWiresPerBallot'], 'This suite needs it');
  } else {
    if (manifest.authorities.auditors)
      complain(['authorities', 'auditors'], `The suite ${manifest.suite} has no auditors`);
    if (manifest.tripWiresPerBallot !== undefined)
      complain(['tripWiresPerBallot'], `The suite ${manifest.suite} has no such setting`);
  }
  if (firstRepeated(partiesOf(manifest.authorities).flatMap(({ keys }) => Object.values(keys))))
    complain(['authorities'], 'Two authorities share a key');
}

export const Manifest: z.ZodType<Manifest, Manifest> = z
  .discriminatedUnion('version', [Manifest1, Manifest2], 'This program reads versions 1 and 2 only')
  .superRefine(checkManifest);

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
