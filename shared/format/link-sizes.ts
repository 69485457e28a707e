/** How many keys an election by link needs, and how long its ballots are, from its terms alone. */
import { fieldsOf, writeInCount, type Contest } from '../contests/contest.ts';
import { sum } from '../count/exact.ts';
import { bitLength } from '../crypto/scalars.ts';
import { summedBitsOf } from './summed-bits.ts';
import { weighingOf } from './weighing.ts';

/** Each guardian deals, proves and checks every key in a browser, and each voter loads them all. */
export const MAX_KEYS = 10_000;
/** Of a ballot's vote and proof together. */
export const MAX_BALLOT_BYTES = 1_500_000;

/** Of an element and of a scalar in ristretto255, the only group that voting by link has. */
const BYTES = 32;
const BITS_PER_ELEMENT = 240;
const ELEMENTS_PER_WRITE_IN = 3;

type Sized = Parameters<typeof weighingOf>[0] & {
  readonly contests: readonly Contest[];
  readonly styles: readonly { readonly contests: readonly string[] }[];
};

/** Exact for a summed contest. For a mixed one it is a bound, since packing may take less. */
function sizeOf(terms: Sized, contest: Contest): { keys: number; bytes: number } {
  if (weighingOf(terms, contest) === 'sums') {
    const { count, rules } = summedBitsOf(contest);
    // A bit has its element, three commitments and two responses.
    return { keys: count, bytes: BYTES * (6 * count + rules.length) };
  }
  const bits = sum(fieldsOf(contest).map(({ slots, options }) => slots * bitLength(BigInt(options.length - 1))));
  const keys = Math.ceil(bits / BITS_PER_ELEMENT) + ELEMENTS_PER_WRITE_IN * writeInCount(contest);
  return { keys, bytes: BYTES * keys };
}

/** `ballotBytes` is for the longest style, whatever conditions its contests have. */
export function linkSizesOf(terms: Sized): { keys: number; ballotBytes: number } {
  const sizes = new Map(terms.contests.map((contest) => [contest.id, sizeOf(terms, contest)]));
  const ofStyles = terms.styles.map(({ contests }) => sum(contests.map((id) => sizes.get(id)?.bytes ?? 0)));
  // Every ballot also has `a`, and the commitment and response that prove it.
  return { keys: sum([...sizes.values()].map(({ keys }) => keys)), ballotBytes: 3 * BYTES + Math.max(0, ...ofStyles) };
}
