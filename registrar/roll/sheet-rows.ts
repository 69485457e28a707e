/** Rows from the sheet of a workbook that holds the roll. */
import { ROLL_LIMITS } from '@tabella/shared/election/roll';
import { fail } from '@tabella/shared/refusal';
import { mentionsAddress } from './addresses.ts';
import { countHeadings, meaningOf } from './headings.ts';
import { asStored } from './number-formats.ts';
import type { Remarks } from './remarks.ts';
import { counted, isEmpty, MAX_ROWS, quoted, type Row, type RowSource } from './rows.ts';
import { CellText, openWorkbook, type Worksheet, type Workbook } from './workbook.ts';
import { failDamaged, type XmlHandler } from './xml-archive.ts';

const PEEK_ROWS = 30;
const LONGEST_COVER = 5;

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,3}(?=\d)/.exec(reference)?.[0] ?? failDamaged();
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function shownValue({ strings, formats }: Workbook, type: string, style: number, stored: string): string {
  if (stored === '') return '';
  if (type === 's') return strings[Number(stored)] ?? failDamaged();
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  return type === 'n' ? (formats[style] ?? asStored)(stored) : stored;
}

function sheetHandler(workbook: Workbook, emit: (row: Row) => void): XmlHandler {
  const content = new CellText();
  let [number, column, hidden] = [0, -1, false];
  let cells: string[] = [];
  let cell = { type: 'n', style: 0, formula: false };
  return {
    open(name, attribute) {
      content.mark(name, true);
      if (name === 'row') {
        const next = Number(attribute('r') ?? number + 1);
        if (!Number.isInteger(next) || next <= number) failDamaged();
        if (next > MAX_ROWS) fail('too-large', `The sheet has more than ${counted(MAX_ROWS)} rows.`);
        [number, column, hidden, cells] = [next, -1, /^(?:1|true)$/.test(attribute('hidden') ?? ''), []];
      } else if (name === 'c') {
        const reference = attribute('r');
        column = reference ? columnOf(reference) : column + 1;
        cell = { type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), formula: false };
      } else if (name === 'f') cell.formula = true;
    },
    text: (text) => content.add(text),
    close(name) {
      content.mark(name, false);
      if (name === 'row') emit({ number, cells, doubt: hidden ? 'hidden' : undefined });
      if (name !== 'c') return;
      // A program may write a formula and leave it to the spreadsheet to work out.
      const uncalculated = cell.formula && cell.type !== 'str' ? '#N/A' : '';
      const value = shownValue(workbook, cell.type, cell.style, content.take()) || uncalculated;
      if (value === '') return;
      if (column >= ROLL_LIMITS.columns)
        fail('too-large', `Row ${number} has more than ${ROLL_LIMITS.columns} columns.`);
      while (cells.length < column) cells.push('');
      cells[column] = value;
    },
  };
}

async function* rowsOf(workbook: Workbook, sheet: Worksheet): AsyncGenerator<Row[]> {
  const batch: Row[] = [];
  const pieces = workbook.archive.stream(
    sheet.path,
    sheetHandler(workbook, (row) => batch.push(row)),
  );
  try {
    while (!(await pieces.next()).done) yield batch.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

async function firstRows(workbook: Workbook, sheet: Worksheet): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const batch of rowsOf(workbook, sheet)) {
    if (rows.push(...batch.filter((row) => !isEmpty(row))) >= PEEK_ROWS) break;
  }
  return rows.slice(0, PEEK_ROWS);
}

/** A visible sheet goes before a hidden one, and a table of people before a cover sheet. */
function likeness(sheet: Worksheet, rows: readonly Row[]): number {
  const hasHeader = rows.some(({ cells }) => countHeadings(cells) > 1);
  const hasAddresses = rows.filter(({ cells }) => cells.some(mentionsAddress)).length > 1;
  return (sheet.hidden ? 0 : 2) + (hasHeader || hasAddresses ? 1 : 0);
}

/** A few rows of remarks, with nothing that points to people. */
function isCover(rows: readonly Row[]): boolean {
  const pointsToPeople = (cell: string): boolean =>
    mentionsAddress(cell) || (meaningOf(cell)?.use ?? 'other') !== 'other';
  return rows.length <= LONGEST_COVER && !rows.some(({ cells }) => cells.some(pointsToPeople));
}

export async function sheetRows(bytes: Uint8Array, chosen: string | undefined, remarks: Remarks): Promise<RowSource> {
  const workbook = await openWorkbook(bytes);
  const filled: { sheet: Worksheet; score: number; cover: boolean }[] = [];
  for (const sheet of workbook.sheets) {
    const rows = await firstRows(workbook, sheet);
    if (rows.length > 0) filled.push({ sheet, score: likeness(sheet, rows), cover: isCover(rows) });
  }
  if (filled.length === 0) fail('malformed', 'The workbook is empty.');

  const names = (list: typeof filled): string => list.map(({ sheet }) => quoted(sheet.name)).join(', ');
  const used =
    chosen === undefined
      ? filled.reduce((best, next) => (next.score > best.score ? next : best))
      : (filled.find(({ sheet }) => sheet.name === chosen) ??
        fail('not-found', `No sheet with rows is named ${quoted(chosen)}. The workbook has ${names(filled)}.`));
  if (filled.length > 1) {
    const others = filled.filter((other) => other !== used);
    const list = chosen === undefined && others.some(({ cover }) => !cover) ? remarks.problems : remarks.notes;
    list.add(
      'sheets',
      0,
      `Only the sheet ${names([used])} was read. Anyone listed in ${names(others)} alone gets no card.`,
    );
  }
  const sheets = { all: filled.map(({ sheet }) => sheet.name), read: used.sheet.name };
  return { batches: rowsOf(workbook, used.sheet), rectangular: false, sheets };
}
