import { stripVTControlCharacters } from 'node:util';
import type { ColumnUse } from '@tabella/shared/election/roll';

/** One row of any kind of file, with its cells cleaned. */
export interface Row {
  /** As a spreadsheet numbers it. The addresses on one line of a pasted list share a number. */
  readonly number: number;
  readonly cells: readonly string[];
  /** What the file's format shows to be doubtful about this row. */
  readonly doubt?: 'hidden' | 'swallowed-rows' | 'shared-line' | 'address-columns';
}

export interface Column {
  readonly heading: string;
  use: ColumnUse;
}

export interface RowSource {
  readonly rows: Iterable<Row>;
  /** Whether every row should have as many cells as the header. A workbook leaves empty cells out. */
  readonly rectangular: boolean;
  readonly sheets?: { all: string[]; read: string };
}

/** Rows of every kind, empty ones included: as many as a spreadsheet holds. */
export const MAX_ROWS = 1_048_576;
/** Characters in one row, with its unused columns. */
export const LONGEST_ROW = 100_000;

/** Controls, soft hyphens, zero-width spaces and direction marks. Joiners stay: some scripts spell names with them. */
const INVISIBLE = /(?!\s)\p{Cc}|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;
const ALREADY_CLEAN = /^(?:[!-~]+(?: [!-~]+)*)?$/;

/** One line of visible text in composed form, so that what looks equal is equal. */
export function cleanCell(text: string): string {
  if (ALREADY_CLEAN.test(text)) return text;
  const plain = text.includes('\u001b') ? stripVTControlCharacters(text) : text;
  return plain.toWellFormed().replace(INVISIBLE, '').replace(/\s+/g, ' ').trim().normalize('NFC');
}

/** Code fences and ruled lines, which come along with pasted text, count as empty. */
export function isEmpty({ cells }: Row): boolean {
  return cells.every((cell) => cell === '' || /^(?:```\w*|:?-{3,}:?|={3,})$/.test(cell));
}

/** Without case, accents, spaces and punctuation. */
export function folded(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const LONGEST_QUOTATION = 60;

/** Users' text, as a message shows it. */
export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION).toWellFormed()}…` : text}"`;
}

export const counted = (count: number): string => count.toLocaleString('en');
