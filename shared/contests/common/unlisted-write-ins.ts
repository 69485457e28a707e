/** Voters can write in any number of names. All are counted, but a result of version 2 lists only the strongest. */
import * as z from 'zod';
import { Count } from '../../schema.ts';
import { Total, type Turnout } from './schema.ts';

/** How many groups are listed beyond one for each seat. They are part of the format. */
export const LISTED_WRITE_INS = { total: 100, unit: 10 } as const;

export const UnlistedWriteIns = z.strictObject({
  groups: Count,
  /** The sum of those groups' `ballots`. */
  ballots: Total,
  /** How many of the groups have no ruling, and how many are tied along with those in `tied`. */
  open: Count,
  tied: Count,
});
export type UnlistedWriteIns = z.infer<typeof UnlistedWriteIns>;

export type Abridged<Result> = Result & { unlisted?: UnlistedWriteIns };

export const unlistedIn = ({ unlisted }: Abridged<{ turnout: Turnout }>): UnlistedWriteIns =>
  unlisted ?? { groups: 0, ballots: 0, open: 0, tied: 0 };
