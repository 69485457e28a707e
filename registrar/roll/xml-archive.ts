/** The XML files in a zip archive, streamed, with a bound on everything that a small hostile file could inflate. */
import { crc32 } from 'node:zlib';
// saxen's own decoder garbles characters beyond U+FFFF.
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { ROLL_LIMITS } from '@tabella/shared/election/roll';
import { fail, RefusedError } from '@tabella/shared/refusal';

const MAX_ENTRIES = 5000;
const PIECE_BYTES = 64 * 1024;
const DEEPEST_NESTING = 64;
const LONGEST_RUN_WITHOUT_TAG = 1_000_000;

/** Names come without their namespace prefix, and text with its entities resolved. */
export interface XmlHandler {
  open(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export function failDamaged(): never {
  fail('malformed', 'The workbook is damaged or incomplete. Open it in a spreadsheet program and save it again.');
}

function refuseAsDamaged(error: unknown): never {
  if (error instanceof RefusedError) throw error;
  failDamaged();
}

export function failInflated(): never {
  fail('too-large', 'The workbook holds too much once unpacked. Save the roll alone, as CSV.');
}

/** A function that takes the next piece of a document, or nothing at its end. */
function boundedParser(handler: XmlHandler): (xml?: string) => void {
  let [depth, sinceTag] = [0, 0];
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      if (++depth > DEEPEST_NESTING) failDamaged();
      sinceTag = 0;
      handler.open(localName(name), (wanted) => {
        const all = attributes();
        const value =
          all[wanted] ?? (wanted === 'id' ? Object.entries(all).find(([key]) => key.endsWith(':id'))?.[1] : undefined);
        return value && decodeXML(value);
      });
    })
    .on('closeTag', (name) => {
      depth--;
      handler.close?.(localName(name));
    })
    .on('text', (text) => handler.text?.(decodeXML(text)))
    .on('cdata', (text) => handler.text?.(text));
  return (xml) => {
    if (xml === undefined) return depth === 0 ? parser.end() : failDamaged();
    if ((sinceTag += xml.length) > LONGEST_RUN_WITHOUT_TAG) failInflated();
    parser.write(xml);
  };
}

export class XmlArchive {
  readonly #zip: ZipFile;
  readonly #entries = new Map<string, Entry>();
  #unpacked = 0;

  private constructor(zip: ZipFile) {
    this.#zip = zip;
  }

  static async open(bytes: Uint8Array): Promise<XmlArchive> {
    try {
      // yauzl stops an entry that inflates beyond its declared size, so declared sizes can be trusted as bounds.
      const options = { lazyEntries: true, validateEntrySizes: true };
      const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options);
      if (zip.entryCount > MAX_ENTRIES) failInflated();
      const archive = new XmlArchive(zip);
      for await (const entry of zip.eachEntry()) archive.#entries.set(entry.fileName.toLowerCase(), entry);
      return archive;
    } catch (error) {
      refuseAsDamaged(error);
    }
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  /** Pauses after each piece, so that the caller can take what the handler has gathered, or stop. */
  async *stream(path: string, handler: XmlHandler): AsyncGenerator<void> {
    const entry = this.#entries.get(path.toLowerCase()) ?? failDamaged();
    if (this.#unpacked + entry.uncompressedSize > ROLL_LIMITS.unpackedBytes) failInflated();
    const write = boundedParser(handler);
    const decoder = new TextDecoder();
    let checksum = 0;
    try {
      for await (const piece of (await this.#zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        this.#unpacked += piece.length;
        checksum = crc32(piece, checksum);
        for (let start = 0; start < piece.length; start += PIECE_BYTES) {
          write(decoder.decode(piece.subarray(start, start + PIECE_BYTES), { stream: true }));
          yield;
        }
      }
      if (checksum !== entry.crc32) failDamaged();
      write();
    } catch (error) {
      refuseAsDamaged(error);
    }
  }

  async read(path: string, handler: XmlHandler): Promise<void> {
    const pieces = this.stream(path, handler);
    while (!(await pieces.next()).done);
  }
}
