/** What each bit of a summed contest stands for, and the sums that make those bits a vote. */
import { fieldsOf, type Contest } from '../contests/contest.ts';
import { range } from '../lists.ts';

/** The bits, each times its factor, add up to `total`. */
export interface BitRule {
  readonly terms: readonly (readonly [bit: number, factor: number])[];
  readonly total: number;
}

/** Numbers the bits from 0, in the order of these keys. */
export interface SummedBits {
  /** For each field, a bit for each option but the blanks, which are a field's last options. */
  readonly chosen: readonly (readonly number[])[];
  /** Where there are several fields, a bit for each: it is left blank. */
  readonly skipped: readonly number[];
  /** A bit for each number of unused choices, from none to all. The last marks a blank ballot. */
  readonly unused: readonly number[];
  readonly count: number;
  /** How many choices a ballot has in all. */
  readonly choices: number;
  /** Those whose totals are decrypted: `chosen`, then the last of `unused`. */
  readonly opened: readonly number[];
  readonly rules: readonly BitRule[];
}

const once = (bits: readonly number[]): BitRule['terms'] => bits.map((bit) => [bit, 1]);

export function summedBitsOf(contest: Contest): SummedBits {
  const fields = fieldsOf(contest);
  const choices = fields.reduce((sum, { slots }) => sum + slots, 0);
  let count = 0;
  const take = (length: number): number[] => range(length, (count += length) - length);
  const chosen = fields.map(({ options }) => take(options.filter(({ type }) => type !== 'blank').length));
  const skipped = take(fields.length > 1 ? fields.length : 0);
  const unused = take(choices + 1);
  const rules: BitRule[] = [
    // Each of several fields has one slot.
    ...skipped.map((bit, field) => ({ terms: once([...(chosen[field] ?? []), bit]), total: 1 })),
    { terms: once(unused), total: 1 },
    {
      terms: [...once(chosen.flat()), ...unused.map((bit, number) => [bit, number] as const).slice(1)],
      total: choices,
    },
  ];
  return { chosen, skipped, unused, count, choices, opened: [...chosen.flat(), count - 1], rules };
}
