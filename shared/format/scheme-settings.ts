/** The settings that only one scheme has, and what each scheme asks of a manifest. */
import * as z from 'zod';
import { KemName } from '../crypto/kem.ts';
import type { Authorities } from './manifest-1.ts';
import { tallyOf, type ByTally } from './schemes.ts';
import type { SuiteName } from './suites.ts';

export const MAX_TRIP_WIRES = 1_000_000;

/** As a definition gives them. */
export const schemeSettings = {
  kem: KemName.optional(),
  /** From each auditor, for each list. */
  tripWires: z.int().min(1).max(MAX_TRIP_WIRES).optional(),
};
export type SchemeSettings = z.infer<z.ZodObject<typeof schemeSettings>>;
type Setting = keyof SchemeSettings;

const OWN_SETTINGS: ByTally<readonly Setting[]> = { shuffle: [], 'trip-wires': ['kem', 'tripWires'] };

/** Those that are given, though the election's schemes have no use for them. */
export function foreignSettings(terms: SchemeSettings & { readonly suite: SuiteName }): Setting[] {
  const given = (Object.keys(schemeSettings) as Setting[]).filter((key) => terms[key] !== undefined);
  return given.filter((key) => !OWN_SETTINGS[tallyOf(terms)].includes(key));
}

interface Signed extends SchemeSettings {
  readonly version: number;
  readonly suite: SuiteName;
  readonly quorum: number;
  readonly authorities: Authorities;
  readonly tripWiresPerBallot?: number | undefined;
}
type Check = (manifest: Signed, complain: (path: PropertyKey[], message: string) => void) => void;

const CHECKS: ByTally<Check> = {
  shuffle({ suite, authorities, tripWiresPerBallot }, complain) {
    if (authorities.auditors) complain(['authorities', 'auditors'], `The suite ${suite} has no auditors`);
    if (tripWiresPerBallot !== undefined) complain(['tripWiresPerBallot'], `The suite ${suite} has no such setting`);
  },
  'trip-wires'(manifest, complain) {
    const guardians = manifest.authorities.guardians.length;
    if (manifest.quorum !== guardians) complain(['quorum'], `This suite needs all ${guardians} guardians`);
    if (!manifest.authorities.auditors) complain(['authorities', 'auditors'], 'This suite needs an auditor');
    for (const key of OWN_SETTINGS['trip-wires']) if (!manifest[key]) complain([key], 'This suite needs it');
    if (manifest.version > 1 && manifest.tripWiresPerBallot === undefined)
      complain(['tripWiresPerBallot'], 'This suite needs it');
  },
};

export const checkSchemeSettings: Check = (manifest, complain) => CHECKS[tallyOf(manifest)](manifest, complain);
