/** One weight as people type it and spreadsheets save it. The result is in the spelling that `readWeight` takes. */
import { readWeight } from '@tabella/shared/count/weight';
import type { DecimalMark } from '@tabella/shared/election/roll';
import { isPlaceholder, type StoredNumber } from './rows.ts';

export type WeightFault = 'missing' | 'zero' | 'negative' | 'date' | 'ambiguous' | 'unreadable';
/** `mended` says that a spreadsheet's rounding was undone. */
export type CellWeight = { readonly weight: string; readonly mended?: true } | WeightFault;

const MARKS = { point: '.', comma: ',' } as const;
const LONGEST = 60;
/** Could be one and a quarter, or 1250. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{3}\2|\d\d,(?=(?:\d\d,)*\d{3}))*\d{3})(?:(?!\2)([.,])(\d+))?$/;
const PLAIN = /^(?=.*\d)(\d*)(?:([.,])(\d*))?(?:e([+-]?\d\d?))?$/i;
const DATE = /^\d{1,4}([./-])\d\d?\1\d{2,4}$|^\d\d?[ .-]+\p{L}{3}\.?$|^\p{L}{3}[ .-]+\d\d$/u;
/** A spreadsheet keeps 15 digits, so a number with nearly as many has been through one. */
const [NOISY_DIGITS, KEPT_DIGITS] = [14, 13];
const MAX_DENOMINATOR = 100_000;

/** The decimal mark that this cell shows beyond doubt. */
export function markShownBy(cell: string): { decimal?: string | undefined; thousands?: string | undefined } {
  const text = cell.slice(0, LONGEST).replace(/ ?(?:[%‰]|\/.*)$/, '');
  if (AMBIGUOUS.test(text)) return {};
  const grouped = GROUPED.exec(text);
  return grouped ? { thousands: grouped[2], decimal: grouped[3] } : { decimal: PLAIN.exec(text)?.[2] };
}

/** Moves the decimal point to the right. */
function shifted(whole: string, decimals: string, places: number): string {
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + decimals).padEnd(point, '0');
  const [before, after] = [digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point))];
  return `${before.replace(/^0+/, '') || '0'}${after && `.${after}`}`;
}

function decimalIn(text: string, mark: DecimalMark | undefined): string | undefined {
  const isDecimal = AMBIGUOUS.test(text) && text.includes(MARKS[mark ?? 'point']);
  const grouped = isDecimal ? null : GROUPED.exec(text);
  if (grouped) return shifted((grouped[1] ?? '').replace(/\D/g, ''), grouped[4] ?? '', 0);
  const [, whole, , decimals = '', exponent = '0'] = PLAIN.exec(text) ?? [];
  return whole === undefined ? undefined : shifted(whole, decimals, Number(exponent));
}

/** The simplest fraction that a spreadsheet would store as this number, by continued fractions. */
function fractionNear(value: number): string | undefined {
  let [top, bottom, lastTop, lastBottom] = [Math.floor(value), 1, 1, 0];
  for (let rest = value % 1; bottom <= MAX_DENOMINATOR; rest = (1 / rest) % 1) {
    if (Math.abs(top / bottom - value) <= value * 1e-14) return `${top}/${bottom}`;
    const next = Math.floor(1 / rest);
    [top, bottom, lastTop, lastBottom] = [next * top + lastTop, next * bottom + lastBottom, top, bottom];
  }
  return undefined;
}

const digitsOf = (decimal: string): number => decimal.replace('.', '').replace(/^0+|0+$/g, '').length;

function withoutNoise(decimal: string, unit: '' | '%'): CellWeight {
  if (!decimal.includes('.') || digitsOf(decimal) < NOISY_DIGITS) return { weight: decimal + unit };
  const rounded = decimalIn(String(Number(Number(decimal).toPrecision(KEPT_DIGITS))), 'point') ?? decimal;
  if (digitsOf(rounded) <= KEPT_DIGITS - 3) return { weight: rounded + unit, mended: true };
  const fraction = fractionNear(Number(decimal) / (unit ? 100 : 1));
  return fraction ? { weight: fraction, mended: true } : { weight: decimal + unit };
}

function fraction(top: string, bottom: string, whole = '0'): CellWeight {
  const [digits = '', decimals = ''] = top.split('.');
  const denominator = BigInt(bottom) * 10n ** BigInt(decimals.length);
  if (denominator === 0n) return 'unreadable';
  return { weight: `${BigInt(whole) * denominator + BigInt(digits + decimals)}/${denominator}` };
}

function typed(cell: string, mark: DecimalMark | undefined): CellWeight {
  if (isPlaceholder(cell)) return 'missing';
  if (cell.length > LONGEST) return 'unreadable';
  if (DATE.test(cell) && !GROUPED.test(cell)) return 'date';
  if (/^[-−(] ?[\d.,]/.test(cell)) return 'negative';
  const text = cell
    .replace(/(?<=\d)[¼-¾⅐-⅞]/, ' $&')
    .replace(/[¼-¾⅐-⅞０-９％．，／]/g, (sign) => sign.normalize('NFKC'))
    .replace('⁄', '/')
    .replace(/^'|^="(.*)"$/, '$1')
    .replace(/ ?‰$/, '/1000');

  const [, whole, part = '', parts = ''] = /^(\d+) (\d\d?)\/(\d\d?)$/.exec(text) ?? [];
  if (whole) return fraction(part, parts, whole);
  const [, above = '', percent, below] = /^(.*?) ?(?:(%)|\/ ?(.*))?$/.exec(text) ?? [];
  // A share is never thousands of percent, and never more than its whole.
  const isSmall = percent !== undefined || (below !== undefined && Number(below.replace(/\D/g, '')) <= 1000);
  if (AMBIGUOUS.test(above) && !isSmall && !mark) return 'ambiguous';
  const number = decimalIn(above, isSmall ? (above.includes(',') ? 'comma' : 'point') : mark);
  if (number === undefined) return 'unreadable';
  if (below === undefined) return withoutNoise(number, percent ? '%' : '');
  const grouped = GROUPED.exec(below);
  const denominator = grouped && !grouped[3] ? below.replace(/\D/g, '') : below;
  return /^\d+$/.test(denominator) ? fraction(number, denominator) : 'unreadable';
}

/** The format gives only the notation: a number that it shows rounded keeps all its digits. */
function stored({ value, format }: StoredNumber): CellWeight {
  if (value < 0) return 'negative';
  const [, whole, , decimals = '', exponent = '0'] = PLAIN.exec(String(value)) ?? [];
  if (whole === undefined) return 'unreadable';
  const code = format.replace(/"[^"]*"|\\./g, '');
  if (code.includes('%')) return withoutNoise(shifted(whole, decimals, Number(exponent) + 2), '%');
  const asFraction = /[?#0]\/[?#\d]/.test(code) && fractionNear(value);
  return asFraction ? { weight: asFraction } : withoutNoise(shifted(whole, decimals, Number(exponent)), '');
}

export function weightIn(cell: string, number?: StoredNumber, mark?: DecimalMark): CellWeight {
  const found = number ? stored(number) : typed(cell, mark);
  if (typeof found === 'string' || readWeight(found.weight)) return found;
  return /^[0.]+(?:%|\/\d+)?$/.test(found.weight) ? 'zero' : 'unreadable';
}
