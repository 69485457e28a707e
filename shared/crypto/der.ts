import { concat } from './bytes.ts';

/** The first byte of each kind of DER element in use. */
export const TAG = {
  boolean: 0x01,
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  null: 0x05,
  objectId: 0x06,
  utf8String: 0x0c,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  context0: 0xa0,
  context3: 0xa3,
} as const;

const LONGEST_CONTENT = 0xffff;

/** One element, with its length in the shortest form. */
export function element(tag: number, ...parts: Uint8Array[]): Uint8Array {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length > LONGEST_CONTENT) throw new RangeError(`${length} bytes are too many for one DER element`);
  const lengthBytes = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return concat([Uint8Array.of(tag, ...lengthBytes), ...parts]);
}

export const sequence = (...parts: Uint8Array[]): Uint8Array => element(TAG.sequence, ...parts);
export const octetString = (content: Uint8Array): Uint8Array => element(TAG.octetString, content);

/** For values below 128. */
export const smallInteger = (value: number): Uint8Array => element(TAG.integer, Uint8Array.of(value));

/** Arcs are big integers, because one under 2.25 is a whole UUID. */
export function objectId(dotted: string): Uint8Array {
  const [first = 0n, second = 0n, ...rest] = dotted.split('.').map(BigInt);
  const bytes = [40n * first + second, ...rest].flatMap((arc) => {
    const groups = [Number(arc & 0x7fn)];
    for (let left = arc >> 7n; left > 0n; left >>= 7n) groups.unshift(0x80 | Number(left & 0x7fn));
    return groups;
  });
  return element(TAG.objectId, Uint8Array.from(bytes));
}

const NOTHING = new Uint8Array();

function boundsAt(der: Uint8Array, offset: number): { start: number; end: number } {
  const first = der[offset + 1] ?? 0;
  const start = offset + 2 + (first < 0x80 ? 0 : first - 0x80);
  let length = first < 0x80 ? first : 0;
  for (let index = offset + 2; index < start; index++) length = length * 256 + (der[index] ?? 0);
  return { start, end: Math.min(start + length, der.length) };
}

/*
 * These two readers copy nothing and check nothing: what is absent comes back empty. A caller must encode what it has
 * read again, and refuse any difference.
 */

export function contentOf(der: Uint8Array): Uint8Array {
  const { start, end } = boundsAt(der, 0);
  return der.subarray(start, end);
}

/** The whole element reached by taking the child of each index in turn. */
export function descend(der: Uint8Array, ...path: number[]): Uint8Array {
  let { start, end } = boundsAt(der, 0);
  let offset = 0;
  for (const index of path) {
    offset = start;
    for (let skipped = 0; skipped < index; skipped++) offset = boundsAt(der, offset).end;
    if (offset >= end) return NOTHING;
    ({ start, end } = boundsAt(der, offset));
  }
  return der.subarray(offset, end);
}
