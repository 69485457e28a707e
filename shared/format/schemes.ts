/** Which way of casting and which way of tallying a manifest stands for. */
import { SuiteName } from './suites.ts';

/** How a voter's choices reach the board, and how the voter checks that. */
export type Casting = 'return-codes' | 'cast-or-audit';
/** How the ballots on the board become a result, and how anyone checks that. */
export type Tally = 'shuffle' | 'trip-wires';

/** Whatever differs between schemes stands in such a table, so that a new scheme does not compile until it has its row. */
export type ByCasting<Part> = Readonly<Record<Casting, Part>>;
export type ByTally<Part> = Readonly<Record<Tally, Part>>;

const EL_GAMAL = { casting: 'return-codes', tally: 'shuffle' } as const;

const SCHEMES: Record<SuiteName, { readonly casting: Casting; readonly tally: Tally }> = {
  ristretto255: EL_GAMAL,
  'modp-2048': EL_GAMAL,
  'modp-3072': EL_GAMAL,
  'post-quantum': { casting: 'cast-or-audit', tally: 'trip-wires' },
};

/** Both take a definition or a manifest. */
export const castingOf = ({ suite }: { readonly suite: SuiteName }): Casting => SCHEMES[suite].casting;
export const tallyOf = ({ suite }: { readonly suite: SuiteName }): Tally => SCHEMES[suite].tally;

/** For a difference that is too small for a table of its own, such as one sentence. */
export const forCasting = <const Part>(terms: { readonly suite: SuiteName }, parts: ByCasting<Part>): Part =>
  parts[castingOf(terms)];
export const forTally = <const Part>(terms: { readonly suite: SuiteName }, parts: ByTally<Part>): Part =>
  parts[tallyOf(terms)];

/** What the editor, the pages and the commands ask about a tally scheme. */
interface TallyTraits {
  readonly hasAuditors: boolean;
  /** The count needs them all, so there is no quorum to choose. */
  readonly needsEveryGuardian: boolean;
  /** Its lists are by contest, and a unit with too few ballots joins another. Otherwise they are by style. */
  readonly poolsUnits: boolean;
}

const TRAITS: ByTally<TallyTraits> = {
  shuffle: { hasAuditors: false, needsEveryGuardian: false, poolsUnits: true },
  'trip-wires': { hasAuditors: true, needsEveryGuardian: true, poolsUnits: false },
};

export const traitsOf = (terms: { readonly suite: SuiteName }): TallyTraits => TRAITS[tallyOf(terms)];

export const suitesWith = (tally: Tally): SuiteName[] =>
  SuiteName.options.filter((suite) => tallyOf({ suite }) === tally);
