/** A card's style: the id of one in the manifest, or, where contests say who may vote, its own set of contests. */
import * as z from 'zod';
import { Id } from '../schema.ts';

const SET = 'set:';
const BITS_PER_DIGIT = 4;

export const StyleName = z.union([Id, z.string().regex(/^set:[0-9a-f]{1,125}$/)]);

interface Styled {
  readonly contests: readonly { readonly id: string; readonly eligible?: unknown }[];
  readonly styles: readonly { readonly id: string; readonly contests: readonly string[] }[];
}

export const hasOwnSets = ({ contests }: Pick<Styled, 'contests'>): boolean =>
  contests.some(({ eligible }) => eligible);

/** One bit for each contest of the election, in its order, from the highest bit of the first digit. */
export function styleOfSet(has: readonly boolean[]): string {
  const digits = Math.ceil(has.length / BITS_PER_DIGIT);
  const bits = has
    .map(Number)
    .join('')
    .padEnd(digits * BITS_PER_DIGIT, '0');
  return SET + BigInt(`0b${bits}`).toString(16).padStart(digits, '0');
}

const hasBit = (style: string, index: number): boolean =>
  (parseInt(style.charAt(SET.length + Math.floor(index / BITS_PER_DIGIT)), 16) & (8 >> (index % BITS_PER_DIGIT))) > 0;

/** For the contest with this index: whether a style has it. */
export function styleTest({ contests, styles }: Styled, index: number): (style: string) => boolean {
  const listed = new Set(
    styles.filter((style) => style.contests.includes(contests[index]?.id ?? '')).map(({ id }) => id),
  );
  return (style) => (style.startsWith(SET) ? hasBit(style, index) : listed.has(style));
}

/** For each contest of the election, whether the style has it. */
export function setOfStyle({ contests, styles }: Styled, style: string): boolean[] {
  if (style.startsWith(SET)) return contests.map((_, index) => hasBit(style, index));
  const ids = new Set(styles.find(({ id }) => id === style)?.contests);
  return contests.map(({ id }) => ids.has(id));
}

/** A set has one spelling, and at least one contest. */
export function isStyleOf(terms: Styled, style: string): boolean {
  const has = setOfStyle(terms, style);
  return has.includes(true) && (hasOwnSets(terms) ? styleOfSet(has) === style : !style.startsWith(SET));
}
