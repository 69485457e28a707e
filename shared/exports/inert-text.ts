/** Keeps users' text from becoming a formula or a new line in an exported file. */

/** On one line, since readers differ on line breaks inside quotation marks. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/**
 * Puts an apostrophe wherever a spreadsheet could see a formula begin: at the start, and after a comma or semicolon,
 * since one set to another separator starts a cell there in spite of the quotation marks.
 */
export function withoutFormula(text: string): string {
  return oneLine(text).replace(/(^|[,;])([ "\p{Cf}]*)([=+\-@＝＋－＠])/gu, "$1'$2$3");
}
