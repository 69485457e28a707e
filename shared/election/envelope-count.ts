import * as z from 'zod';
import { Total } from '../contests/common/schema.ts';
import { Count, Id } from '../schema.ts';

/** One contest's envelopes that were checked in after the close. */
export const EnvelopeCount = z.object({
  contest: Id,
  envelopes: Count,
  /** Those from voters who were not marked for paper before. Each raises the bound on paper ballots. */
  added: Count,
  addedWeight: Total,
  /** Those of `added` that came when the online result could be known. */
  afterCount: Count,
});
export type EnvelopeCount = z.infer<typeof EnvelopeCount>;
