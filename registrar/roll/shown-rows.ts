/** The rows that a preview shows. Mistakes gather at a file's ends, and in the rows that a problem names. */
import { ROLL_LIMITS, type ShownRow } from '@tabella/shared/election/roll';
import type { RollLayout } from './layout.ts';
import type { ListedVoter } from './proxies.ts';
import type { Row } from './rows.ts';

const AT_EACH_END = 5;
const MAX_ODD = 2000;

/** `outcomes` has one for each row of `table`. */
export function shownRows(
  table: readonly Row[],
  outcomes: readonly ShownRow['outcome'][],
  { header, columns }: RollLayout,
  listed: readonly ListedVoter[],
  named: ReadonlySet<number>,
): ShownRow[] {
  const shown: ShownRow[] = [];
  let [voters, odds] = [0, 0];
  outcomes.forEach((outcome, index) => {
    const row = table[index];
    if (!row || row === header) return;
    const voter = outcome === 'voters' ? voters++ : undefined;
    const odd = voter === undefined || named.has(row.number) || listed[voter]?.rows.length !== 1;
    const isAtAnEnd = (voter ?? Infinity) < AT_EACH_END || index >= table.length - AT_EACH_END;
    if (!isAtAnEnd && !(odd && ++odds <= MAX_ODD)) return;
    const isHidden = (at: number): boolean =>
      outcome !== 'headings' && outcome !== 'rejected' && columns[at]?.use === 'ignored';
    const cells = row.cells.map((cell, at) =>
      isHidden(at) ? '' : cell.slice(0, ROLL_LIMITS.fieldLength).toWellFormed(),
    );
    shown.push({ row: row.number, cells, outcome, odd, ...(voter !== undefined && { voter }) });
  });
  return shown;
}
