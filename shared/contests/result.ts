import * as z from 'zod';
import { ChooseResult } from './choose/schema.ts';
import { ListResult } from './list/schema.ts';
import { MajorityJudgmentResult } from './majority-judgment/schema.ts';
import { RankedResult } from './ranked/schema.ts';
import { ReferendumResult } from './referendum/schema.ts';
import { ScoreResult } from './score/schema.ts';

export const ContestResult = z.discriminatedUnion('kind', [
  ReferendumResult,
  ChooseResult,
  ListResult,
  RankedResult,
  ScoreResult,
  MajorityJudgmentResult,
]);
export type ContestResult = z.infer<typeof ContestResult>;
