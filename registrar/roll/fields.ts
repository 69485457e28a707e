/** The other columns, by which contests and the turnout can go. */
import { FIELD_USES, ROLL_LIMITS, type Voter } from '@tabella/shared/election/roll';
import { groupKey } from '@tabella/shared/format/terms';
import { isPersonal, meaningOf } from './headings.ts';
import type { Remarks } from './remarks.ts';
import { columnName, quoted, type Column, type Row } from './rows.ts';

/** The last is Google's. */
const SEPARATOR = /[;|]|:::/;
const PERSONAL_VALUE = /@|\d{5}|\d[./-]\d\d?[./-]\d|\d{3}[ -]\d{3}/;
const LONGEST_CATEGORY = 80;

const split = (text: string, separator: RegExp | string): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/** "Chess, Rowing" is a list if "Chess" also stands elsewhere. "Arts, Design and Media" never comes apart. */
function hasCommaLists(cells: readonly string[]): boolean {
  const parts = [...new Set(cells.map(groupKey))].flatMap((cell) => [...new Set(split(cell, ','))]);
  return cells.some((cell) => cell.includes(',')) && new Set(parts).size < parts.length;
}

const hasSeparators = (rows: readonly Row[], index: number): boolean =>
  rows.some(({ cells, lines }) => lines?.[index] ?? SEPARATOR.test(cells[index] ?? ''));

/** A column that sorts people into sets is kept. One that says something about each person is not needed. */
function sortsPeople(heading: string, cells: readonly string[]): boolean {
  const use = meaningOf(heading)?.use;
  if (use === 'field' || use === 'group' || use === 'status') return true;
  if (use || heading === '' || isPersonal(heading)) return false;
  const values = cells.flatMap((cell) => split(cell, /[;|,]|:::/));
  const isCategory = (value: string): boolean => value.length <= LONGEST_CATEGORY && !PERSONAL_VALUE.test(value);
  const different = [...new Set(values)];
  return different.length <= values.length / 2 && different.every(isCategory);
}

export function useFields(columns: readonly Column[], rows: readonly Row[], keep: readonly string[]): void {
  const needed = new Set(keep.map(groupKey));
  columns.forEach((column, index) => {
    if (column.use !== 'ignored' || column.basis === 'official') return;
    const cells = rows.map((row) => row.cells[index] ?? '').filter(Boolean);
    if (!needed.has(groupKey(column.heading)) && (cells.length === 0 || !sortsPeople(column.heading, cells))) return;
    column.use = hasSeparators(rows, index) || hasCommaLists(cells) ? 'list' : 'field';
  });
}

export function fieldsReader(
  columns: readonly Column[],
  rows: readonly Row[],
  { problems }: Remarks,
): (row: Row) => Pick<Voter, 'fields'> {
  const names = new Map<string, string>();
  const kept = columns.flatMap(({ heading, use }, index) => {
    if (!FIELD_USES.includes(use)) return [];
    const own = heading.slice(0, ROLL_LIMITS.fieldLength).toWellFormed() || `Column ${columnName('', index)}`;
    // Columns with one heading are one list.
    const name = names.get(groupKey(own)) ?? own;
    names.set(groupKey(own), name);
    // Where a column has a surer separator, its commas belong to the values.
    const separator =
      use === 'field' || use === 'status' ? undefined : hasSeparators(rows, index) || use === 'group' ? SEPARATOR : ',';
    return { name, index, separator };
  });

  return ({ number, cells, lines }) => {
    const fields = new Map<string, string[]>();
    for (const { name, index, separator } of kept) {
      const cell = cells[index] ?? '';
      const own = separator
        ? (lines?.[index] ?? [cell]).flatMap((line) => split(line, separator))
        : [cell].filter(Boolean);
      const values = [...new Set([...(fields.get(name) ?? []), ...own])];
      if (values.length > ROLL_LIMITS.values || values.some(({ length }) => length > ROLL_LIMITS.fieldLength)) {
        const limits = `more than ${ROLL_LIMITS.values} values, or one of more than ${ROLL_LIMITS.fieldLength} characters`;
        problems.add('values', number, `In row ${number}, ${quoted(name)} has ${limits}. It was read as empty.`);
        fields.set(name, []);
      } else fields.set(name, values);
    }
    return fields.size > 0 ? { fields: Object.fromEntries(fields) } : {};
  };
}

export function joinFields(one: Voter, other: Voter): Pick<Voter, 'fields'> {
  const fields = new Map(Object.entries(one.fields ?? {}));
  for (const [name, values] of Object.entries(other.fields ?? {}))
    fields.set(name, [...new Set([...(fields.get(name) ?? []), ...values])].slice(0, ROLL_LIMITS.values));
  return fields.size > 0 ? { fields: Object.fromEntries(fields) } : {};
}
