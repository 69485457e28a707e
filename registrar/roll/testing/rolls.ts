import { strToU8, zipSync } from 'fflate';
import { expect } from 'vitest';
import { RollReading } from '@tabella/shared/election/roll';
import { accepted } from '@tabella/shared/refusal';
import { readRoll } from '../read-roll.ts';

const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);

/** Reads a roll, and checks what must hold for every reading. */
export async function read(content, options?) {
  const reading = RollReading.parse(accepted(await readRoll(bytesOf(content), options)));
  const { total, ...parts } = reading.rows;
  expect(Object.values(parts).reduce((sum, count) => sum + count)).toBe(total);
  expect(new Set(reading.voters.map(({ id }) => id)).size).toBe(parts.voters);
  expect(reading.problems.length).toBeGreaterThanOrEqual(Math.min(1000, parts.repeated + parts.rejected));
  return reading;
}

export const refusalOf = (content, options?) => readRoll(bytesOf(content), options);
export const saying = (words, rest = {}) =>
  expect.objectContaining({ message: expect.stringContaining(words), ...rest });

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const textRows = (rows) =>
  rows
    .map((cells) => `<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`)
    .join('');

/** `sheets` maps each name to the XML of its rows. Style n has format n of `formats`, counting from 1. */
export function workbook(sheets, { strings = '', formats = [], hidden = [], level = 1 } = {}) {
  const names = Object.keys(sheets);
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const listed = names.map(
    (name, at) => `<sheet name="${name}" r:id="s${at}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`,
  );
  const relations = [
    ...names.map((_, at) => relation(`s${at}`, 'worksheet', `worksheets/sheet${at}.xml`)),
    relation('t', 'sharedStrings', '/xl/sharedStrings.xml'),
    relation('u', 'styles', 'styles.xml'),
  ];
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('');
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('');
  const files = {
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': `<Relationships>${relation('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations.join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes}</numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), { level });
}
