import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concat, fromHex, toHex, utf8 } from './bytes.ts';
import { decodeItem, encodeItem } from './items.ts';

function itemsOf(...leaves) {
  return fc.letrec((tie) => ({
    item: fc.oneof({ maxDepth: 4 }, fc.oneof(...leaves), fc.array(tie('item'), { maxLength: 3 })),
  })).item;
}
const item = itemsOf(fc.uint8Array(), fc.string(), fc.string({ unit: 'binary' }), fc.nat(0xffff_ffff));

test('the encoding is a type, a big-endian length and the content', () => {
  const expected = ['0400000004', '0100000001ff', '0200000002c3a9', '0301020304', '0400000000'];
  expect(toHex(encodeItem([Uint8Array.of(255), 'é', 0x01020304, []]))).toBe(expected.join(''));
});

test('every item comes back, also from the middle of a buffer', () => {
  fc.assert(
    fc.property(item, (value) => {
      expect(decodeItem(concat([Uint8Array.of(9), encodeItem(value)]).subarray(1))).toEqual(value);
    }),
  );
  expect(decodeItem(encodeItem('\ufeffa'))).toBe('\ufeffa');
});

test('different items never share an encoding', () => {
  const alike = [
    ['ab'],
    ['a', 'b'],
    [['a'], 'b'],
    ['a', ['b']],
    ['ab', ''],
    'ab',
    utf8('ab'),
    '',
    utf8(''),
    0,
    [],
    [[]],
  ];
  expect(new Set(alike.map((value) => toHex(encodeItem(value)))).size).toBe(alike.length);
  const small = itemsOf(fc.constantFrom('', '\0', 0, 1, new Uint8Array(), new Uint8Array(1)));
  fc.assert(
    fc.property(small, small, (a, b) => (toHex(encodeItem(a)) === toHex(encodeItem(b))) === isDeepStrictEqual(a, b)),
    { numRuns: 1000 },
  );
});

test.each([-1, 0.5, 2 ** 32, NaN, '\ud800'])('%j cannot be encoded', (value) => {
  expect(() => encodeItem([value])).toThrow(RangeError);
});

test.each([
  ['nothing', ''],
  ['half a header', '030000'],
  ['an unknown type', '0500000000'],
  ['bytes after the item', '030000000000'],
  ['a length beyond the end', '0100000002ff'],
  ['a list of four thousand million', '04ffffffff0300000000'],
  ['a list with an item missing', '04000000020300000000'],
  ['overlong UTF-8', '0200000002c080'],
  ['a surrogate in UTF-8', '0200000003eda080'],
  ['deep nesting', `${'0400000001'.repeat(100_000)}0300000000`],
])('%s is refused', (_, hex) => {
  expect(decodeItem(fromHex(hex))).toBeUndefined();
});

test('damaged bytes are refused, or are the one encoding of another item', () => {
  fc.assert(
    fc.property(item, fc.nat(), fc.nat(255), (value, place, byte) => {
      const encoded = encodeItem(value);
      const damaged = encoded.with(place % encoded.length, byte);
      const decoded = decodeItem(damaged);
      if (decoded !== undefined) expect(encodeItem(decoded)).toEqual(damaged);
      expect(decodeItem(encoded.subarray(0, place % encoded.length))).toBeUndefined();
    }),
    { numRuns: 500 },
  );
});
