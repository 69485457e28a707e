import { once } from 'node:events';
import type { Command } from 'commander';
import type { RollReading, RollRemark } from '@tabella/shared/election/roll';
import { callName, OUTCOMES, voterColumns } from '@tabella/shared/election/roll-table';
import { at, chunks } from '@tabella/shared/lists';
import { EXIT, printable, runCommand } from '../output.ts';
import { addRollOptions, readRollFile, type RollFileOptions } from '../roll-file.ts';

const VOTERS_A_WRITE = 200;

type CheckOptions = RollFileOptions & { json?: boolean };

/** The options that answer what the reader leaves open. */
function hints({ source, columns }: RollReading, given: CheckOptions): string[] {
  const doubtful = given.leaveOut ? [] : (source.statuses ?? []).filter((status) => status.doubtful);
  const toConfirm = columns.some(({ use }) => use === 'weight' || use === 'proxy' || use === 'id') && !given.columns;
  return [
    toConfirm && `--columns ${columns.map(({ use }) => use).join(',')} confirms the columns as they were read.`,
    source.ambiguousWeight &&
      !given.decimal &&
      `--decimal point or --decimal comma says how to read ${source.ambiguousWeight}.`,
    doubtful.length > 0 &&
      `${doubtful.map(({ value }) => `--leave-out ${JSON.stringify(value)}`).join(' ')} leaves out those with such a status.`,
    source.severalUnits && !given.sumUnits && '--sum-units gives an owner of several units one ballot with their sum.',
  ].flatMap((hint) => hint || []);
}

function describe(reading: RollReading, given: CheckOptions): string {
  const { voters, problems, notes, columns, rows, shown } = reading;
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ['', `${title}:`, ...lines.map((line) => `  ${line}`)];
  const messages = (remarks: RollRemark[]): string[] => remarks.map(({ message }) => message);
  const table = voterColumns(voters, callName);
  const preview = shown.flatMap(({ row, outcome, problem, voter = 0, text, gap }) => {
    const content =
      outcome === 'voters'
        ? table.map((column) => column.textOf(at(voters, voter))).join(' | ')
        : `(${OUTCOMES[outcome]}) ${text}`;
    return [...(gap ? ['  …'] : []), `${problem ? '!' : ' '} ${row}: ${content}`];
  });
  const { total, ...parts } = rows;
  return [
    `Rows: ${total} (${Object.entries(parts)
      .filter(([kind, count]) => count > 0 || kind === 'voters')
      .map(([kind, count]) => `${kind} ${count}`)
      .join(', ')})`,
    ...section(
      'Columns',
      columns.map(({ heading, use }, index) => `${heading || `Column ${index + 1}`}: ${use}`),
    ),
    ...section(`The first, last and odd rows (${table.map(({ heading }) => heading).join(' | ')})`, preview),
    ...section('Notes', messages(notes)),
    ...section('Problems to correct or acknowledge', messages(problems)),
    ...section('Options that may help', problems.length > 0 ? hints(reading, given) : []),
  ].join('\n');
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
  const reading = await readRollFile(file, options).catch((error: unknown) =>
    runCommand(options, refusal, () => Promise.reject(error)),
  );
  if (!reading) return;
  if (options.json) await printJson(reading);
  else process.stdout.write(`${printable(describe(reading, options))}\n`);
  process.exitCode = reading.problems.length === 0 ? EXIT.done : EXIT.refused;
}

export function declareRoll(program: Command): void {
  const command = program
    .command('roll')
    .description('work with voter rolls')
    .command('check')
    .description('show how a voter roll would be read')
    .argument('<file>', 'CSV, TSV, XLSX, XLS, ODS, or a list of addresses')
    .option('--json', 'print one JSON object');
  addRollOptions(command).action(check);
}
