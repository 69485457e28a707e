/** Finds the header, and what each column is for, from the first rows. */
import { SINGLE_USES, type ColumnUse, type DateOrder, type RollOptions } from '@tabella/shared/election/roll';
import { firstRepeated, range } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { mentionsAddress, readMailbox } from './addresses.ts';
import { dateOrderOf } from './birth-dates.ts';
import { countHeadings, isBareName, isOneOfTwoSurnames, meaningOf, type Meaning } from './headings.ts';
import { findHouseNumber, settlePostal } from './postal.ts';
import type { Remarks } from './remarks.ts';
import { quoted, type Column, type Row } from './rows.ts';

/** How many rows that are not empty the layout is worked out from. */
export const SAMPLE_ROWS = 500;
const LATEST_HEADER = 50;
const LONGEST_EXAMPLE = 60;

export interface RollLayout {
  readonly header: Row | undefined;
  readonly columns: Column[];
  /** Whether an official set the columns' uses. */
  readonly chosen: boolean;
  /** The first value in each column. */
  readonly examples: readonly string[];
  readonly dates: DateOrder | undefined;
}

/** A column as a message names it: by its heading, or else by its letter. */
export function columnName(heading: string, index: number): string {
  const letters = (at: number): string =>
    at < 0 ? '' : letters(Math.floor(at / 26) - 1) + String.fromCharCode(65 + (at % 26));
  return heading === '' ? letters(index) : quoted(heading);
}

const hasAddress = (row: Row): boolean => row.cells.some(mentionsAddress);
const filledCells = (row: Row): number => row.cells.filter(Boolean).length;

function findHeader(sample: readonly Row[], { problems }: Remarks): Row | undefined {
  const start = sample.slice(0, LATEST_HEADER);
  const firstData = start.find(hasAddress);
  const scored = start.map((row) => ({ row, score: hasAddress(row) ? 0 : countHeadings(row.cells) }));
  const best = Math.max(...scored.map(({ score }) => score));
  const candidates = scored.filter(({ score }) => score === best).map(({ row }) => row);
  if (best > 1) return candidates[0];
  // One familiar word may be chance, as in a voter whose group is "Staff". It counts only above all addresses.
  const above = start.filter((row) => row.number < (firstData?.number ?? 0));
  if (best === 1 && !firstData)
    return candidates[0] === start[0] || candidates.length === 1 ? candidates[0] : undefined;
  const familiar = best === 1 ? candidates.findLast((row) => above.includes(row)) : undefined;
  const addressColumn = firstData?.cells.findIndex(mentionsAddress) ?? 0;
  if (familiar?.cells[addressColumn]) return familiar;

  const unfamiliar = above.find((row) => firstData && filledCells(row) >= Math.max(2, filledCells(firstData)));
  if (unfamiliar) {
    const message = `Row ${unfamiliar.number} was taken for the header, although none of its headings is known.`;
    problems.add('header', unfamiliar.number, `${message} If it is a voter, add a header above it.`);
  }
  return unfamiliar;
}

const UNAPPLIED = ['weight', 'proxy', 'eligibility', 'other'] as const;
const isUse = (use: Meaning['use']): use is Exclude<ColumnUse, 'ignored'> => !UNAPPLIED.some((other) => other === use);
const NAME_PARTS: readonly ColumnUse[] = ['first-name', 'middle-name', 'last-name'];
const mostly = (values: readonly string[], test: (value: string) => unknown): boolean =>
  values.filter(test).length > values.length / 2;

function useHeadings(columns: Column[], values: readonly string[][]): void {
  const isStreet = (column: Column): boolean =>
    meaningOf(column.heading)?.use === 'street' && !values[columns.indexOf(column)]?.some(mentionsAddress);
  findHouseNumber(columns, isStreet);
  const candidates = columns.flatMap((column, index) => {
    const meaning = meaningOf(column.heading);
    const own = values[index] ?? [];
    if (!meaning || !isUse(meaning.use) || column.use !== 'ignored') return [];
    // The contents overrule a heading such as "User" over addresses, or "Member" over numbers.
    if (meaning.use === 'name' && mostly(own, (value) => readMailbox(value))) return [];
    if (meaning.use === 'street' && !isStreet(column)) return [];
    const use = meaning.use === 'name' && mostly(own, (value) => /^\d+$/.test(value)) ? 'id' : meaning.use;
    const isUseless = use === 'email' ? !own.some(mentionsAddress) : own.length === 0;
    return [{ column, use, rank: meaning.rank + (isUseless ? 1000 : 0) }];
  });
  for (const { column, use } of candidates.sort((left, right) => left.rank - right.rank)) {
    const mayRepeat = use === 'street' || isOneOfTwoSurnames(column.heading);
    if (mayRepeat || !columns.some((other) => other.use === use)) column.use = use;
  }
  settlePostal(columns);
}

/** Decides between a whole name and its parts, where the file has both. */
function settleNames(columns: Column[], rows: readonly Row[]): void {
  const whole = columns.findIndex(({ use }) => use === 'name');
  const [first = -1, last = -1] = ['first-name', 'last-name'].map((part) =>
    columns.findIndex(({ use }) => use === part),
  );
  const column = columns[whole];
  if (!column) return;
  const part = Math.max(first, last);
  const named = rows.filter(({ cells }) => cells[part]);
  const holdsPart = named.filter(({ cells }) => ` ${cells[whole]} `.replaceAll(',', ' ').includes(` ${cells[part]} `));
  if (first < 0 !== last < 0 && isBareName(column.heading) && holdsPart.length <= named.length / 2) {
    column.use = first < 0 ? 'first-name' : 'last-name';
  } else {
    for (const other of columns) if (NAME_PARTS.includes(other.use)) other.use = 'ignored';
  }
}

/** Gives uses by contents. Where a header is understood, only addresses are plain enough for that. Says if it guessed. */
function useContents(columns: Column[], values: readonly string[][], understood: boolean): boolean {
  const take = (use: ColumnUse, fits: (own: string[], column: Column) => boolean): number => {
    if (columns.some((column) => column.use === use)) return -1;
    const index = columns.findIndex((column, at) => column.use === 'ignored' && fits(values[at] ?? [], column));
    const column = columns[index];
    if (column) column.use = use;
    return index;
  };
  take('email', (own) => own.filter(readMailbox).length >= Math.max(1, own.length / 2));
  if (understood) return false;
  // With no header to go by, a few good addresses among bad ones are enough: each bad one is then reported.
  take('email', (own) => own.some(readMailbox));

  const isText = (own: string[], { heading }: Column): boolean =>
    !meaningOf(heading) && mostly(own, (value) => /^[^@]*\p{L}[^@]*$/u.test(value.slice(0, 100)));
  const id = take('id', (own, { heading }) => {
    return (
      !meaningOf(heading) &&
      mostly(own, (value) => /^(?=.*\d)[^\s@]+$/.test(value)) &&
      new Set(own).size > own.length / 2
    );
  });
  const name = columns.some(({ use }) => NAME_PARTS.includes(use)) ? -1 : take('name', isText);
  const [column, next] = [columns[name], columns[name + 1]];
  const isOneWord = mostly(values[name] ?? [], (value) => !value.includes(' '));
  if (column && next?.use === 'ignored' && isOneWord && isText(values[name + 1] ?? [], next)) {
    [column.use, next.use] = ['first-name', 'last-name'];
  }
  return id >= 0 || name >= 0;
}

function useChosen(columns: Column[], uses: readonly ColumnUse[]): void {
  if (uses.length < columns.length) {
    fail('malformed', `The file has ${columns.length} columns, but uses were given for ${uses.length}.`);
  }
  const repeated = firstRepeated(uses.filter((use) => SINGLE_USES.includes(use)));
  if (repeated) fail('malformed', `Only one column can be used as the ${repeated}.`);
  uses.forEach((use, index) => (columns[index] = { heading: columns[index]?.heading ?? '', use }));
}

/** `sample` holds the first rows that are not empty. */
export function findLayout(sample: readonly Row[], options: RollOptions, remarks: Remarks): RollLayout {
  const { headerRow } = options;
  const header =
    headerRow === undefined ? findHeader(sample, remarks) : sample.find(({ number }) => number === headerRow);
  if (headerRow && !header) fail('malformed', `Row ${headerRow} cannot be the header: it is empty, or too far down.`);

  const rows = sample.filter(({ number }) => number > (header?.number ?? 0));
  const width = Math.max(...(header ? [header, ...rows] : rows).map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const columns = range(width).map((index): Column => ({ heading: header?.cells[index] ?? '', use: 'ignored' }));
  const values = range(width).map((index) => rows.map(({ cells }) => cells[index] ?? '').filter(Boolean));
  const settled = (chosen: boolean): RollLayout => {
    const dates = options.dates ?? dateOrderOf(values[columns.findIndex(({ use }) => use === 'birth-date')] ?? []);
    return {
      header,
      columns,
      chosen,
      dates,
      examples: values.map(([first = '']) => first.slice(0, LONGEST_EXAMPLE).toWellFormed()),
    };
  };
  if (options.columns) {
    useChosen(columns, options.columns);
    return settled(true);
  }

  useHeadings(columns, values);
  settleNames(columns, rows);
  const understood =
    columns.some(({ use }) => use === 'name' || NAME_PARTS.includes(use)) || countHeadings(header?.cells ?? []) > 1;
  if (useContents(columns, values, understood)) {
    const uses = columns.flatMap(({ heading, use }, at) =>
      use === 'ignored' ? [] : `${columnName(heading, at)} as ${use}`,
    );
    const list = columns.some(({ use }) => use === 'email') ? remarks.notes : remarks.problems;
    const reason = header ? 'Not all headings are known' : 'No header was found';
    list.add('guessed', header?.number ?? 0, `${reason}, so columns were read by their contents: ${uses.join(', ')}.`);
  }
  return settled(false);
}

const CONSEQUENCES: Partial<Record<Meaning['use'], string>> = {
  weight: 'Weights are not applied: every voter has one vote.',
  proxy: 'Proxies are not applied: every voter gets one card, their own.',
  eligibility: 'Everyone listed gets a card, whatever it says. Remove the rows of those who may not vote.',
};

/** Names every column that is not used. `filled` has the numbers of those that hold anything. */
export function reportIgnored(
  { header, columns, chosen }: RollLayout,
  filled: ReadonlySet<number>,
  remarks: Remarks,
): void {
  const lacksNames = !columns.some(({ use }) => use === 'name' || NAME_PARTS.includes(use));
  columns.forEach(({ heading, use }, index) => {
    if (use !== 'ignored' || (heading === '' && !filled.has(index))) return;
    const meaning = meaningOf(heading);
    const rival = columns.find((other) => meaning && other.use === meaning.use);
    const consequence = meaning && CONSEQUENCES[meaning.use];
    const isUnsure = rival ? meaningOf(rival.heading)?.rank === meaning?.rank : !meaning && (lacksNames || !header);
    const list = filled.has(index) && (consequence || (isUnsure && !chosen)) ? remarks.problems : remarks.notes;
    const reason =
      consequence ??
      (rival && `The ${rival.use} comes from column ${columnName(rival.heading, columns.indexOf(rival))}.`);
    list.add(
      'column',
      header?.number ?? 0,
      `Column ${columnName(heading, index)} is not used.${reason ? ` ${reason}` : ''}`,
    );
  });
}
