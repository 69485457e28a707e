/** How a spreadsheet shows a number. Member 0017 is often stored as 17 with the format 0000. */

const BUILT_IN_DATES = /^(?:1[4-7]|22)$/;
const DAY = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const LAST_DAY = 2_900_000;
const LONGEST_CODE = 255;

export type NumberFormat = (value: string) => string;

export const asStored: NumberFormat = (value) => (/^-?\d+\.0+$/.test(value) ? value.replace(/\.0+$/, '') : value);

function asDate(epoch: number): NumberFormat {
  return (value) =>
    Math.abs(Number(value)) < LAST_DAY ? new Date(epoch + Number(value) * DAY).toISOString().slice(0, 10) : value;
}

/** Digits fill the zeros from the right, and the first zero takes any that are left over. */
function asPadded(tokens: readonly string[]): NumberFormat {
  const places = tokens.filter((token) => token === '0').length;
  return (stored) => {
    const value = asStored(stored);
    if (!/^\d+$/.test(value)) return value;
    const digits = value.padStart(places, '0');
    let [start, end] = [0, digits.length - places];
    return tokens
      .map((token) => {
        if (token !== '0') return token.replace(/^\\|"/g, '');
        const taken = digits.slice(start, ++end);
        start = end;
        return taken;
      })
      .join('');
  };
}

/** `code` is the workbook's own definition of format `id`, if it has one. */
export function numberFormat(id: string, code: string | undefined, from1904: boolean): NumberFormat {
  const tokens: string[] = code?.slice(0, LONGEST_CODE).match(/"[^"]*"|\\.|\[[^\]]*\]|general|./gi) ?? [];
  const positive = tokens.includes(';') ? tokens.slice(0, tokens.indexOf(';')) : tokens;
  if (BUILT_IN_DATES.test(id) || positive.some((token) => /^[dy]$/i.test(token))) {
    return asDate(from1904 ? EPOCH_1904 : EPOCH_1900);
  }
  const isPadding = positive.includes('0') && positive.every((token) => /^[0 \-"\\]/.test(token));
  return isPadding ? asPadded(positive) : asStored;
}
