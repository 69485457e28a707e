import * as z from 'zod';
import { Manifest1 } from './manifest-1.ts';

export const Manifest2 = Manifest1.extend({
  version: z.literal(2),
  /** Far below the longest list, so that a small one is never cut into parts. */
  minimumListSize: z.int().min(1).max(10_000),
  twoOfficials: z.boolean(),
  /** Whether a voter who is struck off after voting has opened still counts among the eligible. */
  keepStruckOff: z.boolean(),
  /** With `print`, the registrar emails no card. With `email`, it may do both. */
  delivery: z.enum(['print', 'email']),
  /** The leave for paper votes. `withoutCard` caps the paper voters of a contest who never had a card. */
  paper: z.strictObject({ withoutCard: z.int().min(0).max(10_000_000) }).optional(),
  /** Only in a suite with trip wires. See `tripWiresFor`. */
  tripWiresPerBallot: z.int().min(0).max(10).optional(),
});
