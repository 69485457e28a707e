import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as bytes from './bytes.ts';

test('base64url accepts exactly the texts that it writes', () => {
  const symbols = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_+/= \né'];
  for (const start of ['', 'A', 'AA', 'AAA', 'AAAA', 'A=', ' AA']) {
    for (const text of symbols.map((symbol) => start + symbol)) {
      expect(bytes.isBase64Url(text), text).toBe(Buffer.from(text, 'base64url').toString('base64url') === text);
      for (const padded of [text, `${text}=`, `${text}==`]) {
        const canonical = Buffer.from(padded, 'base64').toString('base64') === padded;
        expect(bytes.fromBase64(padded) !== undefined, padded).toBe(canonical);
      }
    }
  }
});

test('each text form gives the bytes back', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (value) => {
      expect(bytes.isBase64Url(bytes.toBase64Url(value))).toBe(true);
      expect(bytes.fromBase64Url(bytes.toBase64Url(value))).toEqual(value);
      expect(bytes.fromBase64(bytes.toBase64(value))).toEqual(value);
      expect(bytes.fromHex(bytes.toHex(value))).toEqual(value);
    }),
  );
});

test('UTF-8 keeps a byte order mark and refuses what is invalid', () => {
  expect(bytes.fromUtf8(bytes.utf8('\ufeffé😀'))).toBe('\ufeffé😀');
  for (const hex of ['c0af', 'eda080', 'ff', 'e282']) expect(bytes.fromUtf8(bytes.fromHex(hex))).toBeUndefined();
});

test('integers have a fixed length and must fit it', () => {
  expect(bytes.toBigEndian(0x0102n, 3)).toEqual(Uint8Array.of(0, 1, 2));
  expect(bytes.toLittleEndian(0x0102n, 3)).toEqual(Uint8Array.of(2, 1, 0));
  expect(bytes.fromBigEndian(Uint8Array.of(1, 2))).toBe(0x0102n);
  expect(bytes.fromBigEndian(new Uint8Array())).toBe(0n);
  for (const value of [256n, -1n]) expect(() => bytes.toBigEndian(value, 1)).toThrow(RangeError);
});

test('reading a little-endian Buffer leaves it as it was', () => {
  const buffer = Buffer.of(1, 2);
  expect(bytes.fromLittleEndian(buffer)).toBe(0x0201n);
  expect([...buffer]).toEqual([1, 2]);
});

test('bytes are ordered as Node orders them', () => {
  const short = fc.uint8Array({ max: 2, maxLength: 3 });
  fc.assert(fc.property(short, short, (a, b) => Math.sign(bytes.compareBytes(a, b)) === Buffer.compare(a, b)));
});

test('pieces are whole, and any number of them can be joined', () => {
  const long = Uint8Array.from({ length: 400_000 }, (_, index) => index % 251);
  expect(bytes.equalBytes(bytes.concat(bytes.split(long, 2)), long)).toBe(true);
  expect(bytes.selectPieces(long, 2, [2, 0, 2])).toEqual(Uint8Array.of(4, 5, 0, 1, 4, 5));
  expect(() => bytes.split(long, 3)).toThrow(RangeError);
});
