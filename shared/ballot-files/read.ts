import { fromUtf8 } from '../crypto/bytes.ts';
import { refuse, RefusedError, type Refusal } from '../refusal.ts';
import { decodeTextFile } from '../text-file.ts';
import { failAt, type BallotFile, type Line } from './ballot-file.ts';
import { readBlt, type BallotIds } from './blt.ts';
import { DEBIAN_OPTION, readDebian } from './debian.ts';
import { readPreflib } from './preflib.ts';

export const MAX_BALLOT_FILE_BYTES = 256 * 2 ** 20;
export const TOO_LARGE = refuse('too-large', 'A ballot file has at most 256 MB.');

/** How far into a file its format must show. */
const HEADER_LINES = 100;

function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  // DOS ends a text file with Ctrl-Z.
  (text.endsWith('\u001a') ? text.slice(0, -1) : text).split(/\r\n|\r|\n/).forEach((raw, index) => {
    const line = { number: index + 1, text: raw.trim() };
    if (raw.includes('\0')) failAt(line, 'this is not text. Expected a BLT or PrefLib file, or a Debian tally sheet');
    if (line.text !== '') lines.push(line);
  });
  return lines;
}

/** Tells the format from the content, whatever the file is called. A refusal names the line and the cause. */
export function readBallotFile(bytes: Uint8Array, options: { ballotIds?: BallotIds } = {}): BallotFile | Refusal {
  if (bytes.length > MAX_BALLOT_FILE_BYTES) return TOO_LARGE;
  // Councils' and Debian's older files are in Western single-byte encodings.
  const text = decodeTextFile(bytes, fromUtf8(bytes) === undefined ? 'windows-1252' : 'utf-8');
  if (text.endsWith('\ufffd')) return refuse('malformed', 'The file is not text, or is cut short.');
  try {
    const lines = linesOf(text);
    const head = lines.slice(0, HEADER_LINES).map((line) => line.text);
    if (head[0] === undefined) return refuse('malformed', 'The file is empty.');
    const isKeyed = head.some((line) => /^#\s*(NUMBER\s+ALTERNATIVES|ALTERNATIVE\s+NAME\s+\d+)\s*:/i.test(line));
    if (isKeyed || (/^\d+$/.test(head[0]) && /^\d+\s*,/.test(head[1] ?? ''))) return readPreflib(lines);
    return head.some((line) => DEBIAN_OPTION.test(line)) ? readDebian(lines) : readBlt(lines, options.ballotIds);
  } catch (error) {
    if (error instanceof RefusedError) return error.refusal;
    throw error;
  }
}
