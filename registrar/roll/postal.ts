/** Postal addresses. Countries order the parts of a line differently, so each line keeps the order of the file. */
import { ROLL_LIMITS, type ColumnUse } from '@tabella/shared/election/roll';
import { isBareNumber } from './headings.ts';
import type { Column } from './rows.ts';

const POSTAL_USES: readonly ColumnUse[] = ['street', 'house-number', 'postcode', 'city', 'region', 'country'];

export const isPostal = (use: string): boolean => POSTAL_USES.some((postal) => postal === use);

/** "Nr" after "Strasse" is no member's number. */
export function findHouseNumber(columns: readonly Column[], isStreet: (column: Column) => boolean): void {
  columns.forEach((column, index) => {
    const before = columns[index - 1];
    if (before && isStreet(before) && isBareNumber(column.heading)) column.use = 'house-number';
  });
}

/** Without a street, a town or a country is no address. */
export function settlePostal(columns: readonly Column[]): void {
  if (columns.some(({ use }) => use === 'street')) return;
  for (const column of columns) if (isPostal(column.use)) column.use = 'ignored';
}

/** The columns that make each line. */
export function postalLines(columns: readonly Column[]): number[][] {
  const indicesOf = (...uses: ColumnUse[]): number[] =>
    columns.flatMap(({ use }, index) => (uses.includes(use) ? [index] : []));
  const streets = indicesOf('street').map((index) => [index]);
  if (streets.length === 0) streets.push([]);
  for (const number of indicesOf('house-number')) {
    const line = streets.findLast(([street = 0]) => street < number);
    if (line) line.push(number);
    else streets[0]?.unshift(number);
  }
  return [...streets, indicesOf('postcode', 'city', 'region'), indicesOf('country')].filter(({ length }) => length > 0);
}

/** `lines` has the text of each of `postalLines`. A whole address in one column is broken at its commas. */
export function postalAddress(lines: readonly string[]): string[] {
  const parts = lines.length === 1 ? (lines[0] ?? '').split(/(?<!^\d+\p{L}?), (?!\d+\p{L}?(?:,|$))/u) : lines;
  const filled = parts.filter(Boolean);
  const surplus = Math.max(0, filled.length - ROLL_LIMITS.postalLines);
  return surplus === 0 ? filled : [filled.slice(0, surplus + 1).join(', '), ...filled.slice(surplus + 1)];
}
