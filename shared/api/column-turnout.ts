import * as z from 'zod';
import { Count } from '../schema.ts';
import { InElection } from './params.ts';
import type { Route } from './route.ts';

const Counts = z.object({ voters: Count, online: Count, paper: Count, struckOff: Count });

export const ColumnTurnout = z.object({
  /** The headings that can be asked for. */
  columns: z.array(z.string()),
  /** A value is named only if this many voters have it. */
  fewest: Count,
  /** A voter with several values is counted under each. */
  values: z.array(Counts.extend({ value: z.string() })),
  /** The voters with a value that is not named. */
  rare: Counts.optional(),
  /** The voters with no value. */
  empty: Counts.optional(),
});
export type ColumnTurnout = z.infer<typeof ColumnTurnout>;

/** Not for observers, who see nothing of the roll but its groups. Without a `column`, it gives only the headings. */
export const COLUMN_TURNOUT_ROUTE = {
  method: 'GET',
  access: 'official',
  role: 'official',
  path: '/official/elections/:election/column-turnout',
  params: InElection.extend({ column: z.string().max(300).optional() }),
  response: ColumnTurnout,
} as const satisfies Route;
