/** Weights as a roll spells them, read exactly, and the scale that makes them whole. */
import * as z from 'zod';
import { present, range } from '../lists.ts';

export const MAX_TOTAL_WEIGHT = 10_000_000_000;
/** Where a ballot enters its list once for each unit of its weight. */
export const MAX_COPIES = 100;

export type Fraction = readonly [numerator: bigint, denominator: bigint];

const gcd = (left: bigint, right: bigint): bigint => (right === 0n ? left : gcd(right, left % right));

function reduced(numerator: bigint, denominator: bigint): Fraction {
  const common = gcd(numerator, denominator);
  return [numerator / common, denominator / common];
}

/** Reads `2`, `0.4167`, `12.5%` and `1/3`. Anything else, and zero, gives undefined. */
export function readWeight(text: string): Fraction | undefined {
  const [, whole, decimals = '', percent, below] =
    /^(\d{1,24})(?:(?:\.(\d{1,18}))?(%)?|\/(\d{1,24}))$/.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const numerator = BigInt(whole + decimals);
  const denominator = below ? BigInt(below) : 10n ** BigInt(decimals.length + (percent ? 2 : 0));
  return numerator > 0n && denominator > 0n ? reduced(numerator, denominator) : undefined;
}

const EXPECTED = 'Expected a weight above 0, written as "2", "0.4167", "12.5%" or "1/3"';
export const Weight = z.string(EXPECTED).refine((text) => readWeight(text) !== undefined, EXPECTED);

export const fractionOfWeight = (text: string): Fraction => present(readWeight(text), 'a checked weight');

export const Notation = z.enum(['decimal', 'percent', 'fraction']);
export type Notation = z.infer<typeof Notation>;

export interface Scale {
  /**
   * A weight on the roll times this fraction is the whole number on the card. It is in its lowest terms, unless the roll
   * has every weight over one denominator, which is then its numerator.
   */
  readonly scale: string;
  readonly notation: Notation;
}

/** The one that makes all these weights whole, with no common factor. There must be at least one. */
export function scaleOf(weights: readonly string[]): Scale {
  const different = [...new Set(weights)];
  const [top, bottom] = different
    .map(fractionOfWeight)
    .reduce(([n, d], [numerator, denominator]) => [gcd(n, numerator), (d * denominator) / gcd(d, denominator)]);
  const [shared, ...others] = new Set(different.map((text) => text.split('/')[1]));
  if (shared && others.length === 0)
    return { scale: `${BigInt(shared)}/${(top * BigInt(shared)) / bottom}`, notation: 'fraction' };
  const isFraction = different.some((text) => text.includes('/'));
  const notation = isFraction ? 'fraction' : different.every((text) => text.endsWith('%')) ? 'percent' : 'decimal';
  return { scale: `${bottom}/${top}`, notation };
}

/** Undefined if the scale does not make it whole, or makes it more than all weights together may be. */
export function wholeWeight({ scale }: Scale, weight: string): number | undefined {
  const [[top, bottom], [numerator, denominator]] = [fractionOfWeight(scale), fractionOfWeight(weight)];
  const [whole, rest] = reduced(top * numerator, bottom * denominator);
  return rest === 1n && whole <= MAX_TOTAL_WEIGHT ? Number(whole) : undefined;
}

/** An amount in the roll's unit: a plain decimal number, and what follows it, such as `%` or `/1000`. */
export interface RollAmount {
  readonly number: string;
  readonly suffix: string;
}

/** Exact. `whole` is a whole weight, a total of them, or a `Decimal` of them. Fractions share the scale's denominator. */
export function rollAmount({ scale, notation }: Scale, whole: number | string): RollAmount {
  const [top = 1n, bottom = 1n] = /^\d+\/\d+$/.test(scale) ? scale.split('/').map(BigInt) : fractionOfWeight(scale);
  const [integer = '', decimals = ''] = String(whole).split('.');
  const parts = decimals.replace(/0+$/, '');
  const numerator = BigInt(integer + parts) * bottom;
  const written = (value: bigint, places: number): string => {
    const digits = String(value).padStart(places + 1, '0');
    return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
  };
  const shifted = (places: number): bigint => 10n ** BigInt(places + (notation === 'percent' ? 2 : 0));
  const places = range(21).find((count) => (bottom * shifted(count)) % top === 0n);
  if (notation === 'fraction' || places === undefined)
    return { number: written(numerator, parts.length), suffix: top === 1n ? '' : `/${top}` };
  return {
    number: written((numerator * shifted(places)) / top, places + parts.length),
    suffix: notation === 'percent' ? '%' : '',
  };
}

/** As the roll would spell it. */
export function inRollUnit(scale: Scale, whole: number | string): string {
  const { number, suffix } = rollAmount(scale, whole);
  return number + suffix;
}

/** As readers of a language write it, to whom "1.250" may be more than a thousand. No digit is rounded away. */
export function rollUnitIn(locale: string, scale: Scale): (whole: number | string) => string {
  const integers = new Intl.NumberFormat(locale, { useGrouping: scale.notation !== 'fraction' });
  const point = integers.format(0.5).replace(/\d/g, '');
  const percent = new Intl.NumberFormat(locale, { style: 'percent' }).format(0);
  return (whole) => {
    const { number, suffix } = rollAmount(scale, whole);
    const [integer = '', ...decimals] = number.split('.');
    const digits = [integers.format(BigInt(integer)), ...decimals].join(point);
    return suffix === '%' ? percent.replace('0', digits) : digits + suffix;
  };
}

/** The nearest of the classes, and the greater of two that are equally near. */
export function classOf(classes: readonly string[], weight: string): string {
  const [numerator, denominator] = fractionOfWeight(weight);
  const distance = (text: string): Fraction => {
    const [top, bottom] = fractionOfWeight(text);
    const difference = top * denominator - numerator * bottom;
    return [difference < 0n ? -difference : difference, bottom];
  };
  const compare = ([a, b]: Fraction, [c, d]: Fraction): number => Math.sign(Number(a * d - c * b));
  return classes.reduce((best, next) =>
    (compare(distance(next), distance(best)) || compare(fractionOfWeight(best), fractionOfWeight(next))) < 0
      ? next
      : best,
  );
}
