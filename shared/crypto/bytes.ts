import { hexToBytes } from '@noble/hashes/utils.js';
import { platform } from '#platform';
import { at } from '../lists.ts';
import { attempt } from './attempt.ts';

export { equalBytes } from '@noble/curves/utils.js';
// Calls, since taking them off `platform` here would put all its ciphers and curves into every page that needs `utf8`.
export const toHex = (bytes: Uint8Array): string => platform.toHex(bytes);
export const toBase64Url = (bytes: Uint8Array): string => platform.toBase64Url(bytes);
export const fromBase64Url = (text: string): Uint8Array => platform.fromBase64Url(text);
export const fromHex: (text: string) => Uint8Array = hexToBytes;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

export function fromUtf8(bytes: Uint8Array): string | undefined {
  return attempt(() => decoder.decode(bytes));
}

/** Takes a list, not arguments, since a long list would overflow the stack. */
export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** The `index`th piece of `size` bytes, as a view. */
export function piece(bytes: Uint8Array, size: number, index: number): Uint8Array {
  return bytes.subarray(index * size, (index + 1) * size);
}

export function split(bytes: Uint8Array, size: number): Uint8Array[] {
  if (bytes.length % size !== 0) throw new RangeError(`${bytes.length} bytes are no multiple of ${size}`);
  return Array.from({ length: bytes.length / size }, (_, index) => piece(bytes, size, index));
}

/** The pieces of `size` bytes at the given indices, in that order. */
export function selectPieces(bytes: Uint8Array, size: number, indices: ArrayLike<number>): Uint8Array {
  const selected = new Uint8Array(indices.length * size);
  for (let index = 0; index < indices.length; index++) {
    selected.set(piece(bytes, size, at(indices, index)), index * size);
  }
  return selected;
}

/** Not constant-time: for public values. */
export function compareBytes(left: Uint8Array, right: Uint8Array): number {
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    if (left[index] !== right[index]) return at(left, index) - at(right, index);
  }
  return left.length - right.length;
}

export function fromBigEndian(bytes: Uint8Array): bigint {
  return BigInt(`0x0${toHex(bytes)}`);
}

export function toBigEndian(value: bigint, length: number): Uint8Array {
  const digits = value.toString(16).padStart(2 * length, '0');
  if (value < 0n || digits.length > 2 * length) throw new RangeError(`The number does not fit ${length} bytes`);
  return fromHex(digits);
}

export function fromLittleEndian(bytes: Uint8Array): bigint {
  return fromBigEndian(new Uint8Array(bytes).reverse());
}

export function toLittleEndian(value: bigint, length: number): Uint8Array {
  return toBigEndian(value, length).reverse();
}

// Unused bits of the last character must be zero, or one value would have several spellings.
const BASE64URL_ENDINGS = [/^/, /(?!)/, /[AQgw]$/, /[AEIMQUYcgkosw048]$/];

export function isBase64Url(text: string): boolean {
  return /^[\w-]*$/.test(text) && at(BASE64URL_ENDINGS, text.length % 4).test(text.slice(-1));
}

/** Standard padded base64, which signed notes use. */
export function toBase64(bytes: Uint8Array): string {
  const text = toBase64Url(bytes).replaceAll('-', '+').replaceAll('_', '/');
  return text.padEnd(Math.ceil(text.length / 4) * 4, '=');
}

export function fromBase64(text: string): Uint8Array | undefined {
  const urlSafe = text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (!isBase64Url(urlSafe)) return undefined;
  const bytes = fromBase64Url(urlSafe);
  return toBase64(bytes) === text ? bytes : undefined;
}
