/** Which way of casting and which way of tallying a manifest stands for. */
import * as z from 'zod';
import { SuiteName } from './suites.ts';

/** How a voter's choices reach the board, and how the voter checks that. */
export const Casting = z.enum(['return-codes', 'link', 'cast-or-audit']);
export type Casting = z.infer<typeof Casting>;
/** How the ballots on the board become a result, and how anyone checks that. */
export type Tally = 'shuffle' | 'trip-wires';

/** Whatever differs between schemes stands in such a table, so that a new scheme does not compile until it has its row. */
export type ByCasting<Part> = Readonly<Record<Casting, Part>>;
export type ByTally<Part> = Readonly<Record<Tally, Part>>;

const MODP = { castings: ['return-codes'], tally: 'shuffle' } as const;

/** The first way of casting is that of a definition which names none, and of version 1. */
const SCHEMES: Record<SuiteName, { readonly castings: readonly [Casting, ...Casting[]]; readonly tally: Tally }> = {
  ristretto255: { castings: ['return-codes', 'link'], tally: 'shuffle' },
  'modp-2048': MODP,
  'modp-3072': MODP,
  'post-quantum': { castings: ['cast-or-audit'], tally: 'trip-wires' },
};

/** A definition or a manifest. */
export interface CastingTerms {
  readonly suite: SuiteName;
  readonly casting?: Casting | undefined;
}

export const castingsOfSuite = (suite: SuiteName): readonly Casting[] => SCHEMES[suite].castings;
export const castingOf = ({ suite, casting }: CastingTerms): Casting => casting ?? SCHEMES[suite].castings[0];
export const tallyOf = ({ suite }: { readonly suite: SuiteName }): Tally => SCHEMES[suite].tally;

/** For a difference that is too small for a table of its own, such as one sentence. */
export const forCasting = <const Part>(terms: CastingTerms, parts: ByCasting<Part>): Part => parts[castingOf(terms)];
export const forTally = <const Part>(terms: { readonly suite: SuiteName }, parts: ByTally<Part>): Part =>
  parts[tallyOf(terms)];

/** What code that serves every scheme asks about a way of casting. */
interface CastingTraits {
  /** A contest's marks are bytes in as few elements as hold them. Otherwise each option stands for itself. */
  readonly packsMarks: boolean;
  /** The registrar locks ballots, cosigns the board and names the box, so that guardians may be away meanwhile. */
  readonly registrarIsWitness: boolean;
  /** Each ballot names its voter's last one, and takes its place. */
  readonly chainsBallots: boolean;
  /** Its ballots can hold proven bits, so that weighted contests are added up and not mixed. */
  readonly takesSums: boolean;
}

const WITH_CARDS = { packsMarks: false, registrarIsWitness: false, chainsBallots: false, takesSums: false };

const CASTING_TRAITS: ByCasting<CastingTraits> = {
  'return-codes': WITH_CARDS,
  link: { packsMarks: true, registrarIsWitness: true, chainsBallots: true, takesSums: true },
  'cast-or-audit': WITH_CARDS,
};

export const castingTraitsOf = (terms: CastingTerms): CastingTraits => CASTING_TRAITS[castingOf(terms)];

/** What the editor, the pages and the commands ask about a tally scheme. */
interface TallyTraits {
  readonly hasAuditors: boolean;
  /** The count needs them all, so there is no quorum to choose. */
  readonly needsEveryGuardian: boolean;
  /** Its lists are by contest, and a unit with too few ballots joins another. Otherwise they are by style. */
  readonly poolsUnits: boolean;
  /** No ballot is opened whole, so a card may have a weight and any set of contests. */
  readonly mixesByContest: boolean;
}

const TRAITS: ByTally<TallyTraits> = {
  shuffle: { hasAuditors: false, needsEveryGuardian: false, poolsUnits: true, mixesByContest: true },
  'trip-wires': { hasAuditors: true, needsEveryGuardian: true, poolsUnits: false, mixesByContest: false },
};

export const traitsOf = (terms: { readonly suite: SuiteName }): TallyTraits => TRAITS[tallyOf(terms)];

export const suitesWith = (tally: Tally): SuiteName[] =>
  SuiteName.options.filter((suite) => tallyOf({ suite }) === tally);
