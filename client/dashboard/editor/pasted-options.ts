import type { DraftOption } from '@tabella/shared/drafts/draft';

/** A spreadsheet puts a cell in quotation marks if it holds one, or a line break. */
const CELL = /"((?:[^"]|"")*)"(?=[\t\r\n]|$)|[^\t\r\n]+/g;
const ROW = /(?:(?:^|\t)(?:"(?:[^"]|"")*"(?=[\t\r\n]|$)|[^\t\r\n]*))+/gm;
const LIST_MARK = /^(?:[•◦▪*–-]|\d{1,4}[.)])(?:\s+|$)/;

/** One option a line, without its bullet or number. Further cells of a spreadsheet's row become its description. */
export function pastedOptions(pasted: string, language: string): DraftOption[] {
  return (pasted.match(ROW) ?? []).flatMap((row) => {
    const [name, ...rest] = [...row.matchAll(CELL)]
      .map(([cell, quoted]) => (quoted?.replaceAll('""', '"') ?? cell).replace(/\s+/g, ' ').trim())
      .map((cell, index) => (index === 0 ? cell.replace(LIST_MARK, '') : cell))
      .filter((cell) => cell !== '');
    if (name === undefined) return [];
    return [{ name: { [language]: name }, description: rest.length > 0 ? { [language]: rest.join(', ') } : {} }];
  });
}
