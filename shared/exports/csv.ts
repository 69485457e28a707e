/** RFC 4180, as a spreadsheet opens it safely. */
import { stringify } from 'csv-stringify/browser/esm/sync';
import { withoutFormula } from './inert-text.ts';

export type Cell = string | number | null | undefined;

/** Anything but one plain word is quoted, so that a spreadsheet set to another separator leaves it whole. */
const NOT_PLAIN = /^\W|[^\w.-]/;
/** Without it, Excel misreads UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export function csvLines(rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) => row.map((cell) => withoutFormula(String(cell ?? ''))));
  return stringify(texts, { record_delimiter: 'windows', quoted_match: NOT_PLAIN });
}

/** The start of a file, or all of it. */
export const toCsv = (rows: readonly (readonly Cell[])[]): string => BYTE_ORDER_MARK + csvLines(rows);
