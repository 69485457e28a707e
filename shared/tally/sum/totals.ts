/** A summed list: its ballots added up under encryption, and the decrypted totals as integers. */
import type { BoxedBallot } from '../../board/state.ts';
import { fieldsOf, type Contest } from '../../contests/contest.ts';
import { sum } from '../../count/exact.ts';
import { concat, piece } from '../../crypto/bytes.ts';
import { column, type Ciphertexts } from '../../crypto/ciphertexts.ts';
import { decodeTrusted, type Group } from '../../crypto/group.ts';
import { toScalars } from '../../crypto/scalars.ts';
import type { OpenedList, OptionTotals } from '../../election/result.ts';
import { summedBitsOf } from '../../format/summed-bits.ts';
import { at, present, range } from '../../lists.ts';
import { refuse, type Refusal } from '../../refusal.ts';
import { logarithms } from './logarithms.ts';

export type Sums = NonNullable<OpenedList['sums']>;

/** What each ballot counts for in each row of the totals: its weight, and then 1 where a majority also goes by heads. */
export function factorsOf(contest: Contest, ballots: readonly BoxedBallot[]): number[][] {
  const weights = ballots.map(({ weight }) => present(weight, 'the weight of a summed ballot'));
  return contest.by === 'both' ? [weights, weights.map(() => 1)] : [weights];
}

/** `∏ a^w` and each `∏ e^w`, in one row for each list of factors. `onto` holds those of earlier ballots. */
export function addUp(
  group: Group,
  ballots: Ciphertexts,
  factors: readonly (readonly number[])[],
  onto?: Ciphertexts,
): Ciphertexts {
  const exponents = factors.map((row) => toScalars(group.scalars, row.map(BigInt), 64));
  const columns = range(ballots.width + 1).map((index) => {
    const cells = decodeTrusted(group, column(group, ballots, index));
    const totals = group.join(exponents.map((row) => group.multiExpUnsafe(cells, row)));
    return group.encode(onto ? group.multiply(totals, decodeTrusted(group, column(group, onto, index))) : totals);
  });
  return { bytes: concat(columns), count: factors.length, width: ballots.width };
}

function optionTotals(group: Group, contest: Contest, plaintexts: Uint8Array, cast: number): OptionTotals | undefined {
  const { chosen, choices } = summedBitsOf(contest);
  const totals = logarithms(group, plaintexts, { each: cast, together: cast * choices });
  if (!totals) return undefined;
  const blank = at(totals, totals.length - 1);
  const fields = fieldsOf(contest).map(({ slots, options }, field) => {
    const named = at(chosen, field).map((bit) => at(totals, bit));
    // A field with one slot is blank on whichever valid ballots have none of its options.
    return options.map((_, option) => named[option] ?? (slots === 1 ? cast - blank - sum(named) : 0));
  });
  return { cast, blank, fields };
}

/** Reads decrypted totals, given column by column. `cast` is the sum of each row's factors. */
export function readTotals(
  group: Group,
  contest: Contest,
  plaintexts: Uint8Array,
  cast: readonly number[],
): Sums | Refusal {
  const width = plaintexts.length / group.elementLength / cast.length;
  const rows = cast.map((total, row) => {
    const cells = range(width).map((index) => piece(plaintexts, group.elementLength, index * cast.length + row));
    return optionTotals(group, contest, concat(cells), total);
  });
  const [weight, heads] = rows;
  return weight && !rows.includes(undefined)
    ? { weight, ...(heads && { heads }) }
    : refuse('invalid-proof', `A total of contest "${contest.id}" is no number that its ballots could add up to.`);
}
