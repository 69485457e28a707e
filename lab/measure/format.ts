/** Figures in words, for the pages and the terminal alike. */

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const IN_WORDS = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  notation: 'compact',
  compactDisplay: 'long',
});

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export function figure(value: number): string {
  if (value < 1e6) return THREE_DIGITS.format(value);
  if (value < 1e15) return IN_WORDS.format(value);
  const [digits, exponent = ''] = value.toExponential(1).split('e+');
  return `${digits} × 10${exponent.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)))}`;
}

export function duration(ms: number): string {
  if (ms < 0.1) return `${figure(1000 * ms)} µs`;
  return ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${figure(bytes / 1000)} kB` : `${figure(bytes / 1e6)} MB`;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function failureRate({ failures, trials }: { failures: number; trials: number }): string {
  const rate = failures === 0 ? '' : ` (${Number(((100 * failures) / trials).toPrecision(2))}%)`;
  return `${whole(failures)} of ${whole(trials)}${rate}`;
}
