import { readFile, stat } from 'node:fs/promises';
import type { BallotFile } from '@tabella/shared/ballot-files/ballot-file';
import type { BallotIds } from '@tabella/shared/ballot-files/blt';
import { countFile, type FileCount, type FileMethod } from '@tabella/shared/ballot-files/count-file';
import { MAX_BALLOT_FILE_BYTES, readBallotFile, TOO_LARGE } from '@tabella/shared/ballot-files/read';
import type { Stage } from '@tabella/shared/contests/ranked/schema';
import type { TiedFor } from '@tabella/shared/count/outcome';
import { at } from '@tabella/shared/lists';
import { accepted, fail, isRefusal } from '@tabella/shared/refusal';
import type { Report } from './output.ts';

const LOT_DECIDES: Record<TiedFor, string> = {
  seat: 'the first is elected',
  'list-seat': 'the first gets the seat',
  'run-off': 'the first goes to the run-off',
  surplus: "the first one's surplus moves first",
  exclusion: 'the last is excluded',
};

async function readBallots(path: string, options: CountOptions): Promise<BallotFile> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') fail('not-found', `${path}: There is no such file.`);
    throw error;
  });
  if (stats.isDirectory()) fail('malformed', `${path}: This is a folder, not a ballot file.`);
  const file = stats.size > MAX_BALLOT_FILE_BYTES ? TOO_LARGE : readBallotFile(await readFile(path), options);
  return isRefusal(file) ? fail(file.refused, `${path}: ${file.message}`) : file;
}

const numbers = (ids: readonly string[]): number[] => ids.map(Number);
const ascending = (ids: readonly string[]): number[] => numbers(ids).sort((left, right) => left - right);

function jsonOf(file: BallotFile, count: FileCount): object {
  return {
    ...count,
    title: file.title,
    candidates: file.names,
    withdrawn: [...file.rankings.withdrawn].map((position) => position + 1),
    valid: file.rankings.voters,
    blank: file.blank,
    invalid: file.invalid,
    winners: ascending(count.winners),
    tied: ascending(count.tied),
    lots: count.lots.map(numbers),
    order: count.order?.map(numbers) ?? null,
    stages: count.stages.map((stage) => ({ ...stage, from: numbers(stage.from), elected: ascending(stage.elected) })),
  };
}

/** Numbers right-aligned, and the last column, which holds names of any width, as it is. */
function table(rows: readonly (readonly string[])[]): string[] {
  const widths = at(rows, 0).map((_, column) => Math.max(...rows.map((row) => at(row, column).length)));
  return rows.map((row) =>
    `  ${row.map((cell, column) => (column < row.length - 1 ? cell.padStart(at(widths, column)) : cell)).join('  ')}`.trimEnd(),
  );
}

const isZero = (decimal: string): boolean => !/[1-9]/.test(decimal);

function stageLines(stage: Stage, index: number, labels: readonly string[]): string[] {
  const who = stage.from.map((id) => at(labels, Number(id) - 1)).join(', ');
  const action = {
    'first-preferences': 'first preferences',
    surplus: `surplus of ${who}`,
    exclusion: `exclusion of ${who}`,
  }[stage.action];
  const rows = labels.flatMap((label, position) => {
    const [votes, received] = [at(stage.votes, position), at(stage.received, position)];
    const elected = stage.elected.includes(String(position + 1));
    if (index > 0 && isZero(votes) && !elected) return [];
    return [[votes, index === 0 || isZero(received) ? '' : `+${received}`, elected ? `${label}: elected` : label]];
  });
  return ['', `Stage ${index + 1}: ${action}`, ...table([...rows, [stage.nonTransferable, '', 'non-transferable']])];
}

function textOf(file: BallotFile, count: FileCount): string {
  const { rankings } = file;
  const labels = file.names.map(
    (name, index) => `[${index + 1}] ${name}${rankings.withdrawn.has(index) ? ' (withdrawn)' : ''}`,
  );
  const listed = (ids: readonly string[]): string[] => ids.map((id) => `  ${at(labels, Number(id) - 1)}`);
  const lines = [
    ...(file.title === '' ? [] : [file.title]),
    `Method: ${count.method}. Seats: ${count.seats}.${count.quota === null ? '' : ` Quota: ${count.quota}.`}`,
    `Ballots: ${rankings.voters} valid, ${file.blank} blank, ${file.invalid} invalid.`,
    ...count.stages.flatMap((stage, index) => stageLines(stage, index, labels)),
  ];
  if (count.pairwise) {
    const rows = count.pairwise.map((row, one) => [
      ...row.map((votes, other) => (one === other ? '-' : String(votes))),
      at(labels, one),
    ]);
    const heading = [...rankings.candidates.map((id) => `[${id}]`), ''];
    lines.push('', 'Voters who prefer the row to the column', ...table([heading, ...rows]));
  }
  lines.push('', ...count.lots.map((lot) => `Lot used: ${lot.join(',')}`));
  if (count.winners.length > 0) lines.push(count.tiedFor ? 'Elected so far:' : 'Elected:', ...listed(count.winners));
  else lines.push(count.tiedFor ? 'No winner yet.' : 'No winner.');
  if (count.tiedFor) {
    const advice = `Draw a lot, and count again with --lot and their numbers in the order drawn: ${LOT_DECIDES[count.tiedFor]}.`;
    lines.push('Tied:', ...listed(count.tied), advice);
  }
  return lines.join('\n');
}

export async function countReport(path: string, options: CountOptions): Promise<Report> {
  const file = await readBallots(path, options);
  const count = accepted(countFile(file, { method: options.method, seats: options.seats, lots: options.lot }));
  return { ok: true, json: jsonOf(file, count), text: textOf(file, count) };
}

export interface CountOptions {
  readonly method: FileMethod;
  readonly seats?: number;
  readonly lot?: string[][];
  readonly ballotIds?: BallotIds;
  readonly json?: boolean;
}
