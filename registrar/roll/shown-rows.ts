/** The rows that a preview shows. Mistakes gather at a file's ends, and in the rows that a problem names. */
import { ROLL_LIMITS, type ShownRow } from '@tabella/shared/election/roll';
import { at } from '@tabella/shared/lists';
import type { RollLayout } from './layout.ts';
import type { ListedVoter } from './proxies.ts';
import type { Row } from './rows.ts';

const AT_EACH_END = 5;
/** Of each outcome, so that many who are left out for their status cannot hide a row with a problem. */
const MAX_ODD = 1000;

/** `outcomes` has one for each row of `table`. `problems` are the numbers of the rows that a problem names. */
export function shownRows(
  table: readonly Row[],
  outcomes: readonly ShownRow['outcome'][],
  { header, columns }: RollLayout,
  listed: readonly ListedVoter[],
  problems: ReadonlySet<number>,
): ShownRow[] {
  const shown: ShownRow[] = [];
  const odds = new Map<ShownRow['outcome'], number>();
  let [voters, gap] = [0, false];
  outcomes.forEach((outcome, index) => {
    const row = at(table, index);
    if (row === header) return;
    const voter = outcome === 'voters' ? voters++ : undefined;
    const problem = problems.has(row.number);
    const isOdd = problem || voter === undefined || at(listed, voter).rows.length > 1;
    if (isOdd) odds.set(outcome, (odds.get(outcome) ?? 0) + 1);
    const isAtAnEnd = (voter ?? Infinity) < AT_EACH_END || index >= table.length - AT_EACH_END;
    if (!isAtAnEnd && !(isOdd && (odds.get(outcome) ?? 0) <= MAX_ODD)) {
      gap = true;
      return;
    }
    const used = row.cells.filter((cell, column) => cell && columns[column]?.use !== 'ignored');
    const cells = outcome === 'headings' || used.length === 0 ? row.cells.filter(Boolean) : used;
    const text = cells.join(', ').slice(0, ROLL_LIMITS.fieldLength).toWellFormed();
    shown.push({ row: row.number, outcome, problem, gap, ...(voter === undefined ? { text } : { voter }) });
    gap = false;
  });
  return shown;
}
