/** The column of membership status. It leaves out only those whom the official names. */
import { ROLL_LIMITS, type RollReading } from '@tabella/shared/election/roll';
import { groupKey } from '@tabella/shared/format/terms';
import { at } from '@tabella/shared/lists';
import { isNegativeStatus } from './headings.ts';
import type { Remarks } from './remarks.ts';
import { columnName, counted, folded, quoted, type Row } from './rows.ts';

const YES = /^(?:1|x|y|yes|true|ja?|wahr|oui|vrai|si|vero|verdadero)$/;
const NO = /^(?:|0|n|no|false|nein|falsch|non|faux|falso)$/;
const MAY_VOTE =
  /^(?:active?|aktiv|actif|attiv[oa]|activ[oa]|current|paid|eligible|(?:in)?good(?:standing)?|member|ok)$/;
const NAMED = 5;
const LISTED = 1000;

export class StatusColumn {
  readonly #index: number;
  readonly #heading: string;
  readonly #leaveOut: readonly string[] | undefined;
  readonly #barred: ReadonlySet<string>;
  readonly #values = new Map<string, { value: string; rows: number[]; names: string[] }>();

  constructor(index: number, heading: string, leaveOut: readonly string[] | undefined) {
    [this.#index, this.#heading, this.#leaveOut] = [index, heading, leaveOut];
    this.#barred = new Set(leaveOut?.map(groupKey));
  }

  #valueIn({ cells }: Row): string {
    return (cells[this.#index] ?? '').slice(0, ROLL_LIMITS.fieldLength).toWellFormed();
  }

  excludes(row: Row): boolean {
    return this.#barred.has(groupKey(this.#valueIn(row)));
  }

  count(row: Row, who: string): void {
    const [{ number }, value] = [row, this.#valueIn(row)];
    const key = groupKey(value);
    const seen = this.#values.get(key) ?? { value, rows: [], names: [] };
    this.#values.set(key, seen);
    if (seen.rows.push(number) <= NAMED) seen.names.push(`${quoted(who)} in row ${number}`);
  }

  #isDoubtful(value: string): boolean {
    const word = folded(value.replace(/^[✓✔]$/, 'yes'));
    if (word === '' && value !== '') return true;
    return !(isNegativeStatus(this.#heading) ? NO : YES).test(word) && !MAY_VOTE.test(word);
  }

  report({ problems, notes }: Remarks): NonNullable<RollReading['source']['statuses']> {
    const column = `Column ${columnName(this.#heading, this.#index)}`;
    for (const value of this.#leaveOut ?? [])
      if (!this.#values.has(groupKey(value)))
        problems.add('status', 0, `${column} never says ${quoted(value)}, so nobody is left out for that.`);
    if (this.#values.size > ROLL_LIMITS.statuses) {
      const fault = `has ${counted(this.#values.size)} different values, of which only the first ${ROLL_LIMITS.statuses} are offered`;
      problems.add('status', 0, `${column} ${fault}. Remove the rows of those who may not vote from the file.`);
    }
    return [...this.#values].slice(0, ROLL_LIMITS.statuses).map(([key, { value, rows, names }]) => {
      const more = rows.length > NAMED ? ` and ${counted(rows.length - NAMED)} more` : '';
      const fact = `${column} ${value === '' ? 'is empty' : `says ${quoted(value)}`} for ${names.join(', ')}${more}.`;
      const doubtful = this.#isDoubtful(value);
      if (this.#barred.has(key)) notes.add('status', at(rows, 0), `${fact} They are left out.`);
      else if (doubtful && !this.#leaveOut)
        problems.add('status', at(rows, 0), `${fact} They can vote unless you leave them out.`, rows.slice(0, LISTED));
      return { value, rows: rows.length, doubtful };
    });
  }
}
