/** The settings that only one scheme has, and what each scheme asks of a manifest. */
import * as z from 'zod';
import { KemName } from '../crypto/kem.ts';
import type { Authorities } from './manifest-2.ts';
import {
  Casting,
  castingOf,
  castingsOfSuite,
  castingTraitsOf,
  tallyOf,
  type ByTally,
  type CastingTerms,
} from './schemes.ts';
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

/** As a definition gives them. */
export const castingSettings = {
  /** Unless given, the suite's own: return codes, or cast-or-audit. */
  casting: Casting.optional(),
  /** By link only: whether a later ballot may take the place of a voter's earlier one. Unless given, it may. */
  voteAgain: z.boolean().optional(),
};

export interface CastingSettings extends CastingTerms {
  readonly voteAgain?: boolean | undefined;
  readonly delivery?: string | undefined;
  readonly secondFactor?: string | undefined;
}

type Complain = (path: string[], message: string) => void;

export function checkCastingSettings(terms: CastingSettings, complain: Complain): void {
  const { suite, voteAgain, delivery, secondFactor } = terms;
  const allowed = castingsOfSuite(suite);
  if (!allowed.includes(castingOf(terms)))
    complain(['casting'], `The suite ${suite} has only ${allowed.map((name) => `"${name}"`).join(' and ')}`);
  const { chainsBallots, registrarIsWitness } = castingTraitsOf(terms);
  if (voteAgain !== undefined && !chainsBallots) complain(['voteAgain'], 'Only voting by link has this setting');
  if (delivery === 'sign-on' && !registrarIsWitness)
    complain(['delivery'], 'Only voting by link gives out cards by sign-on');
  if (delivery === 'sign-on' && secondFactor === 'sign-on')
    complain(['secondFactor'], 'Voters sign on to get their card already, so that would be no second factor');
}

interface Signed extends SchemeSettings, CastingSettings {
  readonly oneMachine: boolean;
  readonly weights?: object | undefined;
  readonly version: number;
  readonly quorum: number;
  readonly authorities: Authorities;
  readonly tripWiresPerBallot?: number | undefined;
}
type Check = (manifest: Signed, complain: Complain) => void;

const CHECKS: ByTally<Check> = {
  shuffle({ suite, authorities, tripWiresPerBallot }, complain) {
    if (authorities.auditors) complain(['authorities', 'auditors'], `The suite ${suite} has no auditors`);
    if (tripWiresPerBallot !== undefined) complain(['tripWiresPerBallot'], `The suite ${suite} has no such setting`);
  },
  'trip-wires'(manifest, complain) {
    if (manifest.weights) complain(['weights'], 'This suite takes no weights');
    const guardians = manifest.authorities.guardians.length;
    if (manifest.quorum !== guardians) complain(['quorum'], `This suite needs all ${guardians} guardians`);
    if (!manifest.authorities.auditors) complain(['authorities', 'auditors'], 'This suite needs an auditor');
    for (const key of OWN_SETTINGS['trip-wires']) if (!manifest[key]) complain([key], 'This suite needs it');
    if (manifest.version > 1 && manifest.tripWiresPerBallot === undefined)
      complain(['tripWiresPerBallot'], 'This suite needs it');
  },
};

const checkWhereTheyRun: Check = (manifest, complain) => {
  const { registrar, guardians, auditors = [] } = manifest.authorities;
  const [runs, ...others] = new Set([...guardians, ...auditors].map((party) => party.runs));
  if (others.length > 0) complain(['authorities'], 'All guardians and auditors must run alike');
  if (runs === 'on-visits' && !castingTraitsOf(manifest).registrarIsWitness)
    complain(['authorities'], 'Only voting by link lets guardians be away while it is open');
  if (registrar.runs === 'on-visits') complain(['authorities'], 'The registrar cannot be away');
  if (manifest.oneMachine !== (runs === 'with-server') || (manifest.oneMachine && registrar.runs !== runs))
    complain(['oneMachine'], 'It does not agree with where the authorities run');
};

export const checkSchemeSettings: Check = (manifest, complain) => {
  CHECKS[tallyOf(manifest)](manifest, complain);
  if (manifest.version > 1) checkWhereTheyRun(manifest, complain);
  if (castingTraitsOf(manifest).chainsBallots && manifest.voteAgain === undefined)
    complain(['voteAgain'], 'Voting by link needs it');
};
