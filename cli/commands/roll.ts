import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { RollReading, RollRemark } from '@tabella/shared/election/roll';
import { chunks } from '@tabella/shared/lists';
import { accepted, isRefusal } from '@tabella/shared/refusal';
import { wholeNumber } from '../arguments.ts';
import { EXIT, printable, runCommand, UsageError } from '../output.ts';

const PREVIEW_VOTERS = 10;
const VOTERS_A_WRITE = 200;

interface CheckOptions {
  json?: boolean;
  columns?: string[];
  headerRow?: number;
  encoding?: string;
  sheet?: string;
  dates?: string;
}

function describe({ voters, problems, notes, columns, rows }: RollReading): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ['', `${title}:`, ...lines.map((line) => `  ${line}`)];
  const messages = (remarks: RollRemark[]): string[] => remarks.map(({ message }) => message);
  const preview = voters
    .slice(0, PREVIEW_VOTERS)
    .map(({ id, name, email, group, postal, birthDate }) =>
      [id, name, email, group, ...(postal ? [postal.join(', ')] : []), ...(birthDate ? [birthDate] : [])].join(' | '),
    );
  if (voters.length > preview.length) preview.push(`and ${voters.length - preview.length} more`);
  const { total, ...parts } = rows;
  return [
    `Rows: ${total} (${Object.entries(parts)
      .map(([kind, count]) => `${kind} ${count}`)
      .join(', ')})`,
    ...section(
      'Columns',
      columns.map(({ heading, use }, index) => `${heading || `Column ${index + 1}`}: ${use}`),
    ),
    ...section('Voters (id | name | email | group)', preview),
    ...section('Notes', messages(notes)),
    ...section('Problems to correct or acknowledge', messages(problems)),
  ].join('\n');
}

async function readFile(file: string, { json: _json, ...given }: CheckOptions): Promise<RollReading> {
  const [{ readRollOnThread }, { ROLL_LIMITS, RollOptions }, { parse }] = await Promise.all([
    import('@tabella/registrar/roll-thread'),
    import('@tabella/shared/election/roll'),
    import('@tabella/shared/schema'),
  ]);
  const options = parse(RollOptions, given, 'An option');
  if (isRefusal(options)) throw new UsageError(options.message);
  // `end` is inclusive: one byte over the limit is enough for the reader to refuse the file.
  const bytes = await buffer(createReadStream(file, { end: ROLL_LIMITS.bytes }));
  return accepted(await readRollOnThread(bytes, options));
}

/** In pieces: as one string, the JSON of a large roll takes more memory than reading it did. */
async function printJson({ voters, ...rest }: RollReading): Promise<void> {
  const write = async (text: string): Promise<unknown> => process.stdout.write(text) || once(process.stdout, 'drain');
  await write('{"voters":[');
  for (const [index, some] of chunks(voters, VOTERS_A_WRITE).entries()) {
    await write((index > 0 ? ',' : '') + JSON.stringify(some).slice(1, -1));
  }
  await write(`],${JSON.stringify(rest).slice(1)}\n`);
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const refusal = (message: string): object => ({ voters: [], problems: [{ row: 0, message }] });
  const reading = await readFile(file, options).catch((error: unknown) =>
    runCommand(options, refusal, () => Promise.reject(error)),
  );
  if (!reading) return;
  if (options.json) await printJson(reading);
  else process.stdout.write(`${printable(describe(reading))}\n`);
  process.exitCode = reading.problems.length === 0 ? EXIT.done : EXIT.refused;
}

export function declareRoll(program: Command): void {
  program
    .command('roll')
    .description('work with voter rolls')
    .command('check')
    .description('show how a voter roll would be read')
    .argument('<file>', 'CSV, TSV, XLSX, XLS, ODS, or a list of addresses')
    .option('--json', 'print one JSON object')
    .option('--columns <uses>', 'the use of each column, as in id,ignored,name,email', (text) => text.split(','))
    .option('--header-row <row>', 'the row of the header, or 0 for none', wholeNumber(0, 1_000_000))
    .option('--encoding <name>', 'the encoding of a text file, as in windows-1250')
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--dates <order>', 'day-first or month-first, for dates of birth such as 01/02/1990')
    .action(check);
}
