/** Turnout by the values in one column of the roll. Only counts leave the registrar. */
import type { ColumnTurnout } from '@tabella/shared/api/column-turnout';
import type { BoardState } from '@tabella/shared/board/state';
import { RollIndex } from '@tabella/shared/drafts/roll-index';
import { SAFE_LIST_SIZE } from '@tabella/shared/format/safeguards';
import { compareText } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import type { Register } from '../register/register.ts';
import { isEligible, settledStatus } from '../register/voter-status.ts';

/** A value that few voters share, such as a telephone number, would name them. So those are counted together, unnamed. */
export function turnoutByColumn(register: Register, state: BoardState | undefined, heading?: string): ColumnTurnout {
  const holders = register.holders.filter((holder) => isEligible(holder, state));
  const fewest = Math.max(SAFE_LIST_SIZE, state?.manifest.minimumListSize ?? 0);
  const columns = [...new Set(holders.flatMap(({ voter }) => Object.keys(voter.fields ?? {})))];
  if (heading === undefined) return { columns, fewest, values: [] };
  const column =
    new RollIndex(holders.map(({ voter }) => voter)).column(heading) ??
    fail('not-found', `The roll has no column "${heading}".`);
  const statuses = holders.map((holder) => settledStatus(holder, state));
  const countsOf = (positions: readonly number[]) => {
    const having = (status: string): number => positions.filter((position) => statuses[position] === status).length;
    return {
      voters: positions.length,
      online: having('voted'),
      paper: having('paper'),
      struckOff: having('struck-off'),
    };
  };
  const all = [...column.values.values()];
  const withValue = new Set(all.flatMap(({ holders: own }) => own));
  return {
    columns,
    fewest,
    values: all
      .filter(({ holders: own }) => own.length >= fewest)
      .map(({ value, holders: own }) => ({ value, ...countsOf(own) }))
      .sort((left, right) => compareText(left.value, right.value)),
    rare: countsOf([...new Set(all.flatMap(({ holders: own }) => (own.length < fewest ? own : [])))]),
    empty: countsOf([...holders.keys()].filter((position) => !withValue.has(position))),
  };
}
