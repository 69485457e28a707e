/** Says what each column decides, and names those that are not used. */
import type { ColumnUse, Voter } from '@tabella/shared/election/roll';
import { meaningOf, type Meaning } from './headings.ts';
import { NAME_PARTS, type RollLayout } from './layout.ts';
import type { Remarks } from './remarks.ts';
import { columnName, counted, isPlaceholder, quoted, type Column } from './rows.ts';

const UNUSED: Partial<Record<Meaning['use'], string>> = {
  weight: 'If it holds the weights, choose that use for it.',
  proxy: 'If it names the proxies, choose that use for it.',
  'proxy-for': 'It seems to say whom a proxy votes for. Name the proxy in the row of the voter who gives their vote.',
  status: 'It leaves nobody out.',
};

/** What a column decides, and whether an official must confirm that. A club with shares may still vote by heads. */
function decision(
  { use, basis }: Column,
  example: string,
  voters: readonly Voter[],
  totalWeight: string | undefined,
): [words: string, confirm: boolean] | undefined {
  const proxies = (): number => voters.filter(({ proxy }) => proxy).length;
  const decisions: Partial<Record<ColumnUse, () => [string, boolean]>> = {
    id: () => [
      `is taken for the voters’ ids, such as ${quoted(voters[0]?.id ?? example)}.${basis === 'guess' ? ' That is a guess: check it.' : ''}`,
      basis === 'guess',
    ],
    group: () => [
      `is taken for the voters’ groups, such as ${quoted(example)}. A group can decide which ballot a voter gets.`,
      false,
    ],
    weight: () => [
      `is taken for the voters’ weights${totalWeight ? `, which add up to ${totalWeight}` : ''}.${basis === 'official' ? '' : ' If each voter has one vote, do not use this column.'}`,
      true,
    ],
    proxy: () => [
      `names proxies. A proxy gets the ballot of ${proxies() === 1 ? '1 voter' : `each of ${counted(proxies())} voters`}.`,
      proxies() > 0,
    ],
    status: () => ['is taken for membership status. It leaves out only those whom you choose.', false],
    field: () => ['is kept, so that contests and the turnout can go by it.', false],
    list: () => ['is kept, with several values in a cell, so that contests and the turnout can go by it.', false],
  };
  return decisions[use]?.();
}

export function reportColumns(
  { header, columns, body, examples }: RollLayout,
  voters: readonly Voter[],
  totalWeight: string | undefined,
  { problems, notes }: Remarks,
): void {
  const lacksNames = !columns.some(({ use }) => use === 'name' || NAME_PARTS.includes(use));
  columns.forEach((column, index) => {
    const { heading, use, basis } = column;
    const say = (isProblem: boolean, words: string): void =>
      (isProblem && basis !== 'official' ? problems : notes).add(
        'column',
        header?.number ?? 0,
        `Column ${columnName(heading, index)} ${words}`,
      );
    const meaning = meaningOf(heading);
    const rival = columns.find((other) => other !== column && meaning && other.use === meaning.use);
    const decided = decision(column, examples[index] ?? '', voters, totalWeight);
    if (use !== 'ignored' && !decided) return;
    if (decided && !(meaning?.use === 'status' && rival)) return say(decided[1], decided[0]);

    const values = new Set(body.map(({ cells }) => cells[index] ?? ''));
    if ([...values].every(isPlaceholder)) return heading === '' ? undefined : say(false, 'is empty.');
    const source = rival && `The ${rival.use} comes from column ${columnName(rival.heading, columns.indexOf(rival))}.`;
    if (decided) return say(values.size > 1, `leaves nobody out. ${source}`);
    const consequence = meaning && UNUSED[meaning.use];
    const isAlike = values.size === 1 && body.length > 1;
    const isUnsure = rival
      ? meaningOf(rival.heading)?.rank === meaning?.rank
      : !meaning && !isAlike && (lacksNames || !header);
    const reason = source ?? consequence;
    say(Boolean(consequence) || isUnsure, `is not used.${reason ? ` ${reason}` : ''}`);
  });
}
