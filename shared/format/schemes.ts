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

export const suitesWith = (tally: Tally): SuiteName[] =>
  SuiteName.options.filter((suite) => tallyOf({ suite }) === tally);
