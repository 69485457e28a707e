import { fromUtf8, utf8 } from './bytes.ts';

/** What can be hashed, signed or kept in a binary list. The encoding is typed, length-prefixed and injective. */
export type Item = Uint8Array | string | number | readonly Item[];

const BYTES = 1;
const TEXT = 2;
const INTEGER = 3;
const LIST = 4;
const HEADER_LENGTH = 5;
const MAX_DEPTH = 8;
/** Up to here, copying characters is quicker than a call to the encoder. */
const SHORT_TEXT = 200;

const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

function encodedLength(item: Item): number {
  if (typeof item === 'number') return HEADER_LENGTH;
  if (typeof item === 'string') return HEADER_LENGTH + (isAscii(item) ? item.length : utf8(item).length);
  if (item instanceof Uint8Array) return HEADER_LENGTH + item.length;
  return item.reduce<number>((sum, inner) => sum + encodedLength(inner), HEADER_LENGTH);
}

function writeHeader(output: Uint8Array, offset: number, type: number, value: number): number {
  if (value >>> 0 !== value) throw new RangeError(`${value} is not an unsigned 32-bit integer`);
  output[offset] = type;
  for (let index = 1; index <= 4; index++) output[offset + index] = value >>> (32 - 8 * index);
  return offset + HEADER_LENGTH;
}

function write(output: Uint8Array, offset: number, item: Item): number {
  if (typeof item === 'number') return writeHeader(output, offset, INTEGER, item);
  if (typeof item === 'string' && item.length <= SHORT_TEXT && isAscii(item)) {
    const start = writeHeader(output, offset, TEXT, item.length);
    for (let index = 0; index < item.length; index++) output[start + index] = item.charCodeAt(index);
    return start + item.length;
  }
  if (typeof item === 'string' || item instanceof Uint8Array) {
    // UTF-8 turns every lone surrogate into U+FFFD, so two such texts would collide.
    if (typeof item === 'string' && !item.isWellFormed()) throw new RangeError('The text is not valid Unicode');
    const content = typeof item === 'string' ? utf8(item) : item;
    const start = writeHeader(output, offset, typeof item === 'string' ? TEXT : BYTES, content.length);
    output.set(content, start);
    return start + content.length;
  }
  return item.reduce<number>(
    (next, inner) => write(output, next, inner),
    writeHeader(output, offset, LIST, item.length),
  );
}

export function encodeItem(item: Item): Uint8Array {
  const output = new Uint8Array(encodedLength(item));
  write(output, 0, item);
  return output;
}

/** Undefined unless the input is exactly one item. Byte strings in the result are views of the input. */
export function decodeItem(input: Uint8Array): Item | undefined {
  const view = new DataView(input.buffer, input.byteOffset, input.length);
  let offset = 0;

  function read(depth: number): Item | undefined {
    if (offset + HEADER_LENGTH > input.length || depth > MAX_DEPTH) return undefined;
    const type = view.getUint8(offset);
    const value = view.getUint32(offset + 1);
    offset += HEADER_LENGTH;
    if (type === INTEGER) return value;
    if (value > input.length - offset) return undefined;
    if (type === BYTES || type === TEXT) {
      const content = input.subarray(offset, (offset += value));
      return type === BYTES ? content : fromUtf8(content);
    }
    if (type !== LIST) return undefined;
    const items: Item[] = [];
    while (items.length < value) {
      const inner = read(depth + 1);
      if (inner === undefined) return undefined;
      items.push(inner);
    }
    return items;
  }

  const item = read(0);
  return offset === input.length ? item : undefined;
}
