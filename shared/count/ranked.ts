import * as z from 'zod';
import { Count, Id } from '../schema.ts';
import { instantRunoff } from './irv.ts';
import { Outcome, type Ties } from './outcome.ts';
import type { Rankings } from './rankings.ts';
import { schulze } from './schulze.ts';
import { Stage } from './stages.ts';
import { scottishStv } from './stv.ts';

export const RankedMethod = z.enum(['irv', 'stv-scottish', 'schulze']);
export type RankedMethod = z.infer<typeof RankedMethod>;

/** What a method does not use is null or empty. Tables follow the contest's order of candidates. */
export const RankedCount = z.strictObject({
  ...Outcome.shape,
  method: RankedMethod,
  /** Scottish STV. */
  quota: Count.nullable(),
  /** Scottish STV and instant runoff. */
  stages: z.array(Stage),
  /** Schulze: how many voters prefer the row to the column. */
  pairwise: z.array(z.array(Count)).nullable(),
  /** Schulze: the strength of the strongest path from the row to the column. */
  paths: z.array(z.array(Count)).nullable(),
  /** Schulze: all whom some ballot ranks, best first, with equals together. */
  order: z.array(z.array(Id)).nullable(),
});
export type RankedCount = z.infer<typeof RankedCount>;

export function countRankings(method: RankedMethod, rankings: Rankings, seats: number, ties: Ties): RankedCount {
  const unused = { method, quota: null, stages: [], pairwise: null, paths: null, order: null };
  switch (method) {
    case 'irv':
      return { ...unused, ...instantRunoff(rankings, ties) };
    case 'stv-scottish':
      return { ...unused, ...scottishStv(rankings, seats, ties) };
    case 'schulze':
      return { ...unused, ...schulze(rankings, seats, ties) };
  }
}
