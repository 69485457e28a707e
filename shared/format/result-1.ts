import * as z from 'zod';
import { Ruling } from '../contests/common/ruling.ts';
import { ContestResult } from '../contests/result.ts';
import { Count, Id } from '../schema.ts';

export const CountedContest1 = z.strictObject({
  contest: Id,
  /** Of the ballots in the box alone, as the proofs cover them. */
  total: ContestResult,
  /** With the totals of paper ballots, if officials entered any. It is then this that decides. */
  combined: ContestResult.optional(),
  /** Empty unless the manifest asks for results by reporting unit. */
  units: z.array(z.strictObject({ unit: Id, result: ContestResult })),
});

export const Result1 = z.strictObject({
  /** How many ballots were in the box. */
  ballots: Count,
  /** What officials decided where the rules could not, oldest first. */
  rulings: z.array(Ruling),
  contests: z.array(CountedContest1),
});
