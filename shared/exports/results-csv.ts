import type { Definition } from '../election/definition.ts';
import type { Result } from '../election/result.ts';
import { figuresOf } from './figures.ts';
import { withoutFormula } from './inert-text.ts';
import { countedContests, namesIn, speaker } from './names.ts';

const COLUMNS = ['contest', 'title', 'unit', 'measure', 'stage', 'id', 'name', 'detail', 'value'];

/** No unit's id has a space. */
const WITH_PAPER = 'total with paper (not proven)';

/** Without it, Excel misreads UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

function cell(value: string | number | null | undefined): string {
  const text = String(value ?? '');
  return /^(\w[\w.-]*)?$/.test(text) ? text : `"${withoutFormula(text).replaceAll('"', '""')}"`;
}

export function toCsv(rows: readonly (readonly Parameters<typeof cell>[0][])[]): string {
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}

/** RFC 4180, one figure a row. The unit is empty for a contest's total. */
export function resultsCsv(
  definition: Pick<Definition, 'contests' | 'languages'>,
  result: Result,
  language?: string,
): string {
  const say = speaker(definition, language);
  const rows = countedContests(definition, result).flatMap(({ contest, parts, combined }) =>
    [...parts, ...(combined ? [{ unit: WITH_PAPER, result: combined }] : [])].flatMap(({ unit, result: part }) => {
      const names = namesIn(contest, part);
      return figuresOf(contest, part).map(({ measure, stage, id, detail, value }) => {
        const name = say(names.get(id ?? '') ?? {});
        return [contest.id, say(contest.title), unit, measure, stage, id, name, detail, value];
      });
    }),
  );
  return toCsv([COLUMNS, ...rows]);
}
