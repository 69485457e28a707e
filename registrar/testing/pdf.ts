import { execFileSync } from 'node:child_process';
import { findProgram } from '@tabella/cli/tools/programs';
import { available } from '../../e2e/testing/available.ts';

export const hasPdftotext = available('pdftotext', findProgram('pdftotext') && findProgram('pdftoppm'));

const poppler = (program, args, input) => execFileSync(program, args, { input, maxBuffer: 2 ** 28 });

/** Each page's text, laid out as on the paper. `options` are those of pdftotext. */
export function pagesOf(pdf, options = ['-layout']) {
  return poppler('pdftotext', [...options, '-', '-'], pdf)
    .toString()
    .split('\f')
    .slice(0, -1);
}

/** One page as RGBA pixels. */
export function renderPage(pdf, page, dpi = 110) {
  const pgm = poppler('pdftoppm', ['-gray', '-r', dpi, '-f', page, '-l', page, '-'].map(String), pdf);
  const [width, height] = pgm.subarray(0, 30).toString('latin1').split(/\s/).slice(1, 3).map(Number);
  const grey = pgm.subarray(-width * height);
  const pixels = new Uint8ClampedArray(4 * grey.length);
  grey.forEach((value, index) => pixels.fill(value, 4 * index, 4 * index + 4));
  return { pixels, width, height };
}
