/** Who may vote on a contest, and what their votes weigh. */
import * as z from 'zod';
import { plainText } from '../../schema.ts';

/** It holds for a voter who has one of the values in that column of the roll, or with `none` for one who has none of them. */
export const Condition = z.strictObject({
  column: plainText(300),
  has: z.enum(['any', 'none']),
  values: z.array(plainText(300)).min(1).max(1000),
});
export type Condition = z.infer<typeof Condition>;

export const Basis = z.enum(['weight', 'heads', 'both']);
export type Basis = z.infer<typeof Basis>;

export const voterSettings = {
  /** All must hold. */
  eligible: z
    .array(Condition.extend({ has: Condition.shape.has.default('any') }))
    .min(1)
    .max(20)
    .optional(),
  /** Where the roll has weights: by weight, unless given. Only a question can need both. */
  by: Basis.optional(),
};
