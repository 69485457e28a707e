/** The parts of an XLSX workbook that its sheets refer to. */
import { posix } from 'node:path';
import { fail } from '@tabella/shared/refusal';
import { numberFormat, type NumberFormat } from './number-formats.ts';
import { cleanCell, LONGEST_ROW } from './rows.ts';
import { failInflated, XmlArchive } from './xml-archive.ts';

const WORKBOOK = 'xl/workbook.xml';
const MAX_SHEETS = 100;
const MAX_STRINGS = 4_000_000;
/** Of relationships, formats or styles. Excel itself stops short of this. */
const MAX_DEFINITIONS = 70_000;

export interface Worksheet {
  readonly name: string;
  readonly path: string;
  readonly hidden: boolean;
}

export interface Workbook {
  readonly archive: XmlArchive;
  readonly sheets: readonly Worksheet[];
  readonly strings: readonly string[];
  /** By the number of a cell's style. */
  readonly formats: readonly NumberFormat[];
}

/** Gathers a string's runs of text, without the phonetic guides among them, or a cell's value. */
export class CellText {
  #text = '';
  #inText = false;
  #inGuide = false;

  mark(element: string, opens: boolean): void {
    if (element === 't' || element === 'v') this.#inText = opens;
    else if (element === 'rPh') this.#inGuide = opens;
  }

  add(text: string): void {
    if (this.#inText && !this.#inGuide && (this.#text += text).length > LONGEST_ROW) failInflated();
  }

  take(): string {
    const text = this.#text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    );
    this.#text = '';
    return cleanCell(text);
  }
}

async function readStrings(archive: XmlArchive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new CellText();
  await archive.read(path, {
    open: (name) => content.mark(name, true),
    text: (text) => content.add(text),
    close(name) {
      content.mark(name, false);
      if (name === 'si' && strings.push(content.take()) > MAX_STRINGS) failInflated();
    },
  });
  return strings;
}

async function readFormats(archive: XmlArchive, path: string, from1904: boolean): Promise<NumberFormat[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const formats: NumberFormat[] = [];
  let section = '';
  await archive.read(path, {
    open(name, attribute) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (section === 'numFmts' && name === 'numFmt') codes.set(attribute('numFmtId'), attribute('formatCode'));
      if (section === 'cellXfs' && name === 'xf') {
        const id = attribute('numFmtId') ?? '0';
        formats.push(numberFormat(id, codes.get(id), from1904));
      }
      if (Math.max(codes.size, formats.length) > MAX_DEFINITIONS) failInflated();
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return formats;
}

async function readRelationships(archive: XmlArchive): Promise<{ id?: string; type: string; path: string }[]> {
  const parts: { id?: string; type: string; path: string }[] = [];
  await archive.read('xl/_rels/workbook.xml.rels', {
    open(name, attribute) {
      if (name !== 'Relationship') return;
      const path = posix.resolve('/xl', attribute('Target') ?? '').slice(1);
      const type = posix.basename(attribute('Type') ?? '');
      if (parts.push({ id: attribute('Id'), type, path }) > MAX_DEFINITIONS) failInflated();
    },
  });
  return parts;
}

export async function openWorkbook(bytes: Uint8Array): Promise<Workbook> {
  const archive = await XmlArchive.open(bytes);
  if (!archive.has(WORKBOOK)) {
    const kind = archive.has('content.xml') ? 'an OpenDocument file' : 'a zip archive, but no XLSX workbook';
    fail('malformed', `This is ${kind}. Save the roll as XLSX or CSV.`);
  }
  const parts = await readRelationships(archive);
  const sheets: Worksheet[] = [];
  let [listed, from1904] = [0, false];
  await archive.read(WORKBOOK, {
    open(name, attribute) {
      if (name === 'workbookPr') from1904 = /^(?:1|true)$/.test(attribute('date1904') ?? '');
      if (name !== 'sheet') return;
      if (++listed > MAX_SHEETS) fail('too-large', `The workbook has more than ${MAX_SHEETS} sheets.`);
      const wanted = attribute('id');
      const part = parts.find(({ id, type }) => id === wanted && type === 'worksheet');
      const hidden = (attribute('state') ?? 'visible') !== 'visible';
      if (part) sheets.push({ name: cleanCell(attribute('name') ?? ''), path: part.path, hidden });
    },
  });
  const pathOf = (wanted: string): string | undefined =>
    parts.find(({ type, path }) => type === wanted && archive.has(path))?.path;
  const [strings, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  return {
    archive,
    sheets,
    strings: strings ? await readStrings(archive, strings) : [],
    formats: styles ? await readFormats(archive, styles, from1904) : [],
  };
}
