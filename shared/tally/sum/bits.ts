/** A summed contest's marks as bits, and back. */
import type { Marks } from '../../contests/common/marks.ts';
import { fieldsOf, type Contest } from '../../contests/contest.ts';
import { sum } from '../../count/exact.ts';
import { equalBytes } from '../../crypto/bytes.ts';
import type { Group } from '../../crypto/group.ts';
import { summedBitsOf } from '../../format/summed-bits.ts';
import { at, range } from '../../lists.ts';

export function bitsOfMarks(contest: Contest, { fields }: Marks): number[] {
  const { chosen, skipped, unused, choices } = summedBitsOf(contest);
  const set = chosen.map((bits, field) => bits.map((_, option) => Number(at(fields, field).includes(option))));
  const left = choices - sum(set.flat());
  return [
    ...set.flat(),
    ...skipped.map((_, field) => 1 - sum(at(set, field))),
    ...unused.map((_, number) => Number(number === left)),
  ];
}

/** `g^v`. It is looked up, since a power's time could show an exponent of 0. */
export const plaintextOfBit = (group: Group, bit: number): Uint8Array => at([group.identity, group.generator], bit);

/** Undefined unless the plaintexts are exactly those of a valid or blank vote. */
export function marksOfPlaintexts(
  group: Group,
  contest: Contest,
  plaintexts: readonly Uint8Array[],
): Marks | undefined {
  const { chosen, rules } = summedBitsOf(contest);
  const bits = plaintexts.map((element) => [0, 1].findIndex((bit) => equalBytes(element, plaintextOfBit(group, bit))));
  const holds = rules.every(({ terms, total }) => sum(terms.map(([bit, factor]) => at(bits, bit) * factor)) === total);
  if (bits.includes(-1) || !holds) return undefined;
  const fields = fieldsOf(contest).map(({ slots }, field) => {
    const named = at(chosen, field).flatMap((bit, option) => (bits[bit] === 1 ? [option] : []));
    return [...named, ...range(slots - named.length, at(chosen, field).length)];
  });
  return { fields, writeIns: [] };
}
