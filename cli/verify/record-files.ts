/** Reads a record's files, wherever they lie. */
import { buffer } from 'node:stream/consumers';
import { MAX_BLOB_BYTES } from '@tabella/shared/api/board';
import { MAX_ENTRY_LENGTH } from '@tabella/shared/board/entries';
import { attempt } from '@tabella/shared/crypto/attempt';
import { fromUtf8 } from '@tabella/shared/crypto/bytes';
import { accepted, fail, messageOf, RefusedError } from '@tabella/shared/refusal';
import { parse } from '@tabella/shared/schema';
import { RECORD_FILES, RecordHeader, type RecordSource } from '@tabella/shared/verify/record';

export interface RecordFile {
  readonly size: number;
  chunks(): AsyncIterable<Buffer>;
}

export interface RecordFiles {
  /** By its path within the record. */
  find(path: string): Promise<RecordFile | undefined>;
  close(): Promise<void>;
}

export interface OpenRecord extends RecordSource {
  close(): Promise<void>;
}

const MAX_SMALL_FILE_BYTES = 65_536;
/** UTF-8 takes up to three bytes for one UTF-16 code unit. */
const MAX_LINE_BYTES = 3 * MAX_ENTRY_LENGTH;
const LINE_FEED = 0x0a;

/** A disk or a network that fails is no bug, and no fault of any party. */
export function unreadable(what: string, error: unknown): never {
  if (error instanceof RefusedError) throw error;
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return fail('unavailable', `${what} cannot be read: ${messageOf(cause) || messageOf(error)}`);
}

function textOf(bytes: Uint8Array, what: string): string {
  const text = fromUtf8(bytes) ?? fail('malformed', `${what} is not valid UTF-8.`);
  const change = text.startsWith('\ufeff')
    ? 'begins with a byte-order mark'
    : text.includes('\r') && 'has CRLF line ends';
  if (change) fail('malformed', `${what} ${change}. An editor or Git may have changed the record: fetch it again.`);
  return text;
}

async function* linesOf(file: RecordFile): AsyncIterable<string> {
  let [parts, length, number] = [[] as Buffer[], 0, 1];
  const place = (): string => `Line ${number} of ${RECORD_FILES.entries}`;
  for await (const chunk of file.chunks()) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      const last = chunk.subarray(start, end);
      yield textOf(length === 0 ? last : Buffer.concat([...parts, last]), place());
      [parts, length, number] = [[], 0, number + 1];
    }
    parts.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > MAX_LINE_BYTES) fail('too-large', `${place()} is longer than any entry.`);
  }
  if (length > 0) fail('malformed', `${place()} has no end: the file is cut short.`);
}

/** Refuses what is no record of a version that this program reads. */
export async function recordOf(files: RecordFiles): Promise<OpenRecord> {
  async function read(path: string, mostBytes: number): Promise<Uint8Array | undefined> {
    try {
      const file = await files.find(path);
      if (file && file.size > mostBytes) fail('too-large', `The file ${path} is larger than it can be in a record.`);
      return file && (await buffer(file.chunks()));
    } catch (error) {
      return unreadable(`The file ${path}`, error);
    }
  }
  const missing = (path: string): never => fail('not-found', `The record has no file ${path}.`);

  const header =
    (await read(RECORD_FILES.header, MAX_SMALL_FILE_BYTES)) ??
    fail('malformed', `This is no record of an election: it has no file ${RECORD_FILES.header}.`);
  const json = attempt((): unknown => JSON.parse(new TextDecoder().decode(header)));
  const { version } = accepted(
    parse(RecordHeader, json ?? fail('malformed', `${RECORD_FILES.header} is not JSON.`), RECORD_FILES.header),
  );

  return {
    version,
    async checkpoint() {
      const path = RECORD_FILES.checkpoint;
      return textOf((await read(path, MAX_SMALL_FILE_BYTES)) ?? missing(path), 'The checkpoint');
    },
    async *entries() {
      const path = RECORD_FILES.entries;
      try {
        yield* linesOf((await files.find(path)) ?? missing(path));
      } catch (error) {
        unreadable(`The file ${path}`, error);
      }
    },
    blob: async (name) =>
      /^[0-9a-f]{64}$/.test(name) ? read(`${RECORD_FILES.blobs}/${name}`, MAX_BLOB_BYTES) : undefined,
    close: () => files.close(),
  };
}
