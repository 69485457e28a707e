/** How a spreadsheet shows a number. Member 0017 is often stored as 17 with the format 0000. */
import { format, getFormatInfo } from 'numfmt';

const BUILT_IN_DATES = /^(?:1[4-7]|22)$/;
const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_DAY = 2_900_000;
const LONGEST_CODE = 255;
/** Zeros among fixed text. Any other format may round a number or group its digits, which would change an id. */
const PADDING = /^(?:[ -]|"[^"]*"|\\.)*0(?:[0 -]|"[^"]*"|\\.)*(?=;|$)/;
/** A spreadsheet keeps 15 digits. More come from another program, and must not pass through a float. */
const WHOLE_NUMBER = /^\d{1,15}0{0,5}(?:\.0+)?$/;

export type NumberFormat = (value: string) => string;

export const asStored: NumberFormat = (value) => (/^-?\d+\.0+$/.test(value) ? value.replace(/\.0+$/, '') : value);

/** `code` is the workbook's own definition of format `id`, if it has one. */
export function numberFormat(id: string, code: string | undefined, from1904: boolean): NumberFormat {
  const pattern = code?.slice(0, LONGEST_CODE) ?? 'General';
  if (BUILT_IN_DATES.test(id) || getFormatInfo(pattern).type.startsWith('date')) {
    const shift = from1904 ? DAYS_FROM_1900_TO_1904 : 0;
    return (value) =>
      Math.abs(Number(value)) < LAST_DAY
        ? format('yyyy-mm-dd', Math.floor(Number(value)) + shift, { leap1900: false })
        : value;
  }
  const padding = PADDING.exec(pattern)?.[0];
  return (value) => (padding && WHOLE_NUMBER.test(value) ? format(padding, Number(value)) : asStored(value));
}
