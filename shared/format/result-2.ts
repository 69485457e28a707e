import * as z from 'zod';
import { ChooseResult } from '../contests/choose/schema.ts';
import { UnlistedWriteIns } from '../contests/common/unlisted-write-ins.ts';
import { ContestResult } from '../contests/result.ts';
import { Count, Id } from '../schema.ts';
import { CountedContest1, Result1 } from './result-1.ts';

const ContestResult2 = z.union([ContestResult, ChooseResult.extend({ unlisted: UnlistedWriteIns })]);

export const CountedContest2 = CountedContest1.extend({
  total: ContestResult2,
  combined: ContestResult2.optional(),
  units: z.array(z.strictObject({ unit: Id, result: ContestResult2 })),
  /** Who is eligible by the board: live cards, voters marked for paper, and those struck off who still count. */
  electorate: z.strictObject({ cards: Count, paper: Count, struckOff: Count }),
  /** Units that were counted together, since one had too few ballots to hide a vote. They are not in `units`. */
  pools: z.array(z.strictObject({ units: z.array(Id).min(2), result: ContestResult2 })),
  /** Ballots of withheld lists, too few to change the outcome. The turnout has them among the invalid. */
  unopened: Count,
});

export const Result2 = Result1.extend({
  contests: z.array(CountedContest2),
  /** Contests without a result, since their ballots stay secret. They are not in `contests`. */
  withheld: z.array(z.strictObject({ contest: Id, ballots: Count })),
});
