import { describe, expect, it } from 'vitest';
import { toHex } from '../crypto/bytes.ts';
import { seededRandom } from '../crypto/random.ts';
import { range } from '../lists.ts';
import {
  CODE_LENGTHS,
  confirmationSigner,
  describeCodeProblem,
  drawCode,
  formatCode,
  readCode,
  startSecrets,
} from './typed-codes.ts';

const SYMBOLS = [...'0123456789ABCDEFGHJKMNPQRSTVWXYZ'];

describe.each(Object.entries(CODE_LENGTHS))('a %s code', (kind, length) => {
  const random = seededRandom(kind);
  const codes = range(20).map(() => drawCode(kind, random));
  const problemsOf = (typed) => new Set(typed.map((symbols) => readCode(kind, symbols.join('')).problem));

  it('uses every symbol', () => {
    expect(new Set(codes.join(''))).toEqual(new Set(SYMBOLS));
    expect(new Set(codes.map((code) => code.length))).toEqual(new Set([length]));
  });

  it('with any one symbol wrong is caught', () => {
    const wrong = codes.flatMap(([...code]) =>
      code.flatMap((own, place) => SYMBOLS.filter((other) => other !== own).map((other) => code.with(place, other))),
    );
    expect(problemsOf(wrong)).toEqual(new Set(['check']));
  });

  it('with any two symbols swapped is caught', () => {
    const swapped = codes.flatMap(([...code]) =>
      code.flatMap((one, left) =>
        code.flatMap((other, right) => (one < other ? [code.with(left, other).with(right, one)] : [])),
      ),
    );
    expect(problemsOf(swapped)).toEqual(new Set(['check']));
  });

  const replacing = (from, to) => (code) => [...code].map((symbol) => to[from.indexOf(symbol)] ?? symbol).join('');
  it.each([
    ['as printed', formatCode],
    ['in lower case', (code) => code.toLowerCase()],
    ['with spaces', (code) => ` ${[...code].join(' \u00a0')}\r\n`],
    ['with dashes of any kind', (code) => [...code].join('–‑−_')],
    ['with invisible characters', (code) => `\ufeff${[...code].join('\u200b\u00ad')}`],
    ['with O, I and U', replacing('01V', 'OIU')],
    ['with o and l', replacing('01', 'ol')],
    ['in Cyrillic', replacing('ABCEHKM0PTX', 'АВСЕНКМОРТХ')],
    ['in Greek', replacing('ABEZHKMN0PTYX', 'ΑΒΕΖΗΚΜΝΟΡΤΥΧ')],
    ['in full width', (code) => code.replace(/./g, (symbol) => String.fromCharCode(symbol.charCodeAt(0) + 0xfee0))],
  ])('is read %s', (_, type) => {
    expect(codes.map((code) => readCode(kind, type(code)))).toEqual(codes);
  });

  it('of another length, or with a foreign character, is told apart', () => {
    expect(describeCodeProblem(kind, readCode(kind, codes[0].slice(1)))).toContain(`this has ${length - 1}`);
    expect(readCode(kind, '')).toEqual({ problem: 'length', expected: length, found: 0 });
    expect(readCode(kind, `${codes[0].slice(1)}?`)).toEqual({ problem: 'character' });
  });
});

it('a code gives other secrets for each use, election and card', () => {
  const code = drawCode('start', seededRandom('code'));
  const secrets = ['one', 'two'].flatMap((election) => Object.values(startSecrets(election, code)));
  const keys = [
    ['one', 'a'],
    ['one', 'b'],
    ['two', 'a'],
  ].map((place) => confirmationSigner(...place, code).publicKey);
  expect(
    new Set([...secrets, ...keys].map((secret) => (typeof secret === 'string' ? secret : toHex(secret)))).size,
  ).toBe(9);
});
