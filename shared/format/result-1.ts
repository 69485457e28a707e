import * as z from 'zod';
import { Count, Id } from '../schema.ts';
import { ContestResult1, Ruling1 } from './counts-1.ts';

export const Result1 = z.strictObject({
  ballots: Count,
  rulings: z.array(Ruling1),
  contests: z.array(
    z.strictObject({
      contest: Id,
      total: ContestResult1,
      combined: ContestResult1.optional(),
      units: z.array(z.strictObject({ unit: Id, result: ContestResult1 })),
    }),
  ),
});
