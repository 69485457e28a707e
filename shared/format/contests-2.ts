/** The contests of a manifest of version 2. */
import * as z from 'zod';
import { plainText } from '../schema.ts';
import { Contest1 } from './contests-1.ts';

const [referendum, choose, approval, list, ranked, score, star, majorityJudgment] = Contest1.options;

const Basis = z.enum(['weight', 'heads', 'both']);
const Condition = z.strictObject({
  column: plainText(300),
  has: z.enum(['any', 'none']),
  values: z.array(plainText(300)).min(1).max(1000),
});
const voters = { eligible: z.array(Condition).min(1).max(20).optional(), by: Basis.optional() };

export const Contest2 = z.discriminatedUnion('kind', [
  referendum.extend({ ...voters, quorumBy: Basis.optional() }),
  choose.extend(voters),
  approval.extend(voters),
  list.extend(voters),
  ranked.extend(voters),
  score.extend(voters),
  star.extend(voters),
  majorityJudgment.extend(voters),
]);
