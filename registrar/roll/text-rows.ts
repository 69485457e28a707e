/** Rows from CSV, TSV and pasted lists of addresses. */
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { attempt } from '@tabella/shared/crypto/attempt';
import { ROLL_LIMITS } from '@tabella/shared/election/roll';
import { fail } from '@tabella/shared/refusal';
import { mentionsAddress, readMailbox, splitMailboxes } from './addresses.ts';
import { countHeadings } from './headings.ts';
import { cleanCell, counted, LONGEST_ROW, MAX_ROWS, type Row, type RowSource } from './rows.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_LINES = 100;
const CHUNK_LENGTH = 64 * 1024;
const BATCH_ROWS = 2000;

function csvOptions(delimiter: string): Options {
  return {
    delimiter,
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: LONGEST_ROW,
    // Bounds the cells of a row: whatever lies beyond the limit stays in one last cell.
    ignore_last_delimiters: ROLL_LIMITS.columns + 1,
  };
}

function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    yield text.slice(start, end);
    start = end + 1;
  }
}

/** The first lines that hold anything. Refuses a file of too many lines before any is parsed. */
function sampleOf(text: string): string[] {
  const sample: string[] = [];
  let count = 0;
  for (const line of linesOf(text)) {
    if (++count > MAX_ROWS) fail('too-large', `The file has more than ${counted(MAX_ROWS)} lines.`);
    if (sample.length < SAMPLE_LINES && line.trim() !== '') sample.push(line.slice(0, LONGEST_ROW / 10));
  }
  return sample;
}

interface Split {
  readonly separator: string;
  /** In the row that has most, if that is more than one. */
  readonly headings: number;
  /** The usual number of cells. */
  readonly width: number;
}

/** The separator that reveals the most headings, or else the one that splits the most lines alike. */
function bestSeparator(sample: readonly string[], separators: readonly string[]): Split {
  return separators
    .map((separator) => {
      const rows = sample.map((line) => attempt(() => parseAtOnce(line, csvOptions(separator))[0]) ?? []);
      const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
      const headings = Math.max(0, ...rows.map((cells) => (cells.some(mentionsAddress) ? 0 : countHeadings(cells))));
      const frequency = (width: number): number => widths.filter((other) => other === width).length;
      const width = widths.reduce((best, next) => (frequency(next) > frequency(best) ? next : best), 1);
      return { separator, headings: headings > 1 ? headings : 0, width, alike: frequency(width) };
    })
    .reduce((best, next) => ((next.headings - best.headings || next.alike - best.alike) > 0 ? next : best));
}

function isAddressList(sample: readonly string[]): boolean {
  const lines = sample.filter(mentionsAddress);
  const lists = lines.filter((line) => {
    const mailboxes = splitMailboxes(cleanCell(line)).map(readMailbox);
    const named = mailboxes.filter((mailbox) => mailbox && !/^\S*\d\S* ?,|\|/.test(mailbox.name));
    const hasColumns = line.trim().includes('\t') && mailboxes.some((mailbox) => !mailbox || mailbox.name !== '');
    return !hasColumns && named.length > mailboxes.length / 2;
  });
  return lists.length > lines.length / 2;
}

async function* listRows(text: string, sample: readonly string[]): AsyncGenerator<Row[]> {
  // As many addresses on every line may be each voter's alternatives, and would then give each voter several cards.
  const counts = sample.filter(mentionsAddress).map((line) => splitMailboxes(cleanCell(line)).length);
  const doubt = counts.length > 1 && new Set(counts).size === 1 ? 'address-columns' : 'shared-line';
  let batch: Row[] = [];
  let number = 0;
  for (const line of linesOf(text)) {
    number++;
    if (line.length > 20 * LONGEST_ROW)
      fail('too-large', `Line ${number} is too long. Put each address on its own line.`);
    const entries = splitMailboxes(cleanCell(line).replace(/^(?:(?:to|cc|bcc): ?|[-*•] |\d+[.)] )(?=.*@)/i, ''));
    if (entries.length < 2) batch.push({ number, cells: entries });
    else
      entries.forEach((entry, index) => batch.push({ number, cells: [entry], doubt: index === 0 ? doubt : undefined }));
    if (batch.length < BATCH_ROWS) continue;
    yield batch;
    batch = [];
    await nextTurn();
  }
  yield batch;
}

function tableRow(number: number, record: string[], separator: string): Row {
  const beyond = record.length > ROLL_LIMITS.columns ? record.pop() : undefined;
  if (beyond?.replaceAll(separator, '').trim()) {
    fail('too-large', `Row ${number} has more than ${ROLL_LIMITS.columns} columns.`);
  }
  // A stray quotation mark makes one cell of everything up to the next.
  const swallowed = record.some(
    (cell) => cell.includes('\n') && (cell.includes('@') || cell.split(separator).length >= Math.max(2, record.length)),
  );
  // csv-parse keeps the quotation marks of a cell that has spaces after them.
  const cells = record.map((cell) => cleanCell(cell.startsWith('"') ? cell.replace(/^"([^"]*)"\s+$/, '$1') : cell));
  return { number, cells, doubt: swallowed ? 'swallowed-rows' : undefined };
}

function* chunksOf(firstLine: string, text: string): Generator<Buffer> {
  yield Buffer.from(`${firstLine}\n`);
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start + CHUNK_LENGTH) + 1 || text.length;
    yield Buffer.from(text.slice(start, end));
    start = end;
  }
}

async function* tableRows(text: string, { separator, width }: Split): AsyncGenerator<Row[]> {
  // csv-parse builds an error for each row whose width is not the first's, which is slow below a title. So it gets a
  // row 0 of the usual width, and skips that.
  const chunks = chunksOf(separator.repeat(width - 1), text);
  const parser = Readable.from(chunks).pipe(parse({ ...csvOptions(separator), record_delimiter: '\n', from: 2 }));
  let batch: Row[] = [];
  let number = 0;
  try {
    for await (const record of parser as AsyncIterable<string[]>) {
      if (batch.push(tableRow(++number, record, separator)) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
      await nextTurn();
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `is longer than ${counted(LONGEST_ROW)} characters, or has a quotation mark that is never closed`
        : 'has a quotation mark that is never closed';
    fail('malformed', `Row ${parser.info.records} ${cause}.`);
  }
  yield batch;
}

export function textRows(content: string): RowSource {
  const lines = content.replace(/\r\r\n|\r\n?|[\u2028\u2029]/g, '\n');
  // Excel's way to name the separator. The line stays, empty, so that the others keep their numbers.
  const [declaration = '', declared] = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(lines) ?? [];
  const text = lines.slice(declaration.length);
  const sample = sampleOf(text);
  const split = bestSeparator(sample, declared ? [declared] : SEPARATORS);
  if (!declared && split.headings === 0 && isAddressList(sample))
    return { batches: listRows(text, sample), rectangular: false };
  return { batches: tableRows(text, split), rectangular: true };
}
