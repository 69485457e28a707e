/** A write-in's text, carried in the encodings of a fixed number of group elements. */
import { MAX_WRITE_IN_BYTES } from '../../contests/common/write-ins.ts';
import { concat, fromUtf8, split, utf8 } from '../../crypto/bytes.ts';
import type { Group } from '../../crypto/group.ts';
import { at } from '../../lists.ts';

/** The first byte of an encoding is a counter and the last is zero; the text has what lies between. */
const payloadLength = (group: Group): number => group.elementLength - 2;

export function elementsPerText(group: Group): number {
  return Math.ceil((1 + MAX_WRITE_IN_BYTES) / payloadLength(group));
}

function embed(group: Group, payload: Uint8Array): Uint8Array {
  for (let counter = 0; counter < 256; counter += 2) {
    const encoded = concat([Uint8Array.of(counter), payload, Uint8Array.of(0)]);
    if (group.decode(encoded)) return encoded;
  }
  throw new RangeError('No element holds this text');
}

export function textToElements(group: Group, text: string): Uint8Array[] {
  const bytes = utf8(text);
  if (bytes.length > MAX_WRITE_IN_BYTES) throw new RangeError('The text is too long');
  const padded = new Uint8Array(elementsPerText(group) * payloadLength(group));
  padded.set([bytes.length, ...bytes]);
  return split(padded, payloadLength(group)).map((payload) => embed(group, payload));
}

/** Whatever is not a text reads as the empty one: these elements can never spoil a ballot. */
export function textFromElements(elements: readonly Uint8Array[]): string {
  const padded = concat(elements.map((encoded) => encoded.subarray(1, -1)));
  const length = at(padded, 0);
  if (length > MAX_WRITE_IN_BYTES || padded.subarray(1 + length).some((byte) => byte !== 0)) return '';
  return fromUtf8(padded.subarray(1, 1 + length)) ?? '';
}
