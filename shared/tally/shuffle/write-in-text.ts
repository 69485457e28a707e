/** A write-in's text, carried in the encodings of a fixed number of group elements. */
import { MAX_WRITE_IN_BYTES } from '../../contests/common/write-ins.ts';
import { fromUtf8, utf8 } from '../../crypto/bytes.ts';
import type { Group } from '../../crypto/group.ts';
import { at } from '../../lists.ts';
import { embed, extract, payloadLength } from './embedding.ts';

export function elementsPerText(group: Group): number {
  return Math.ceil((1 + MAX_WRITE_IN_BYTES) / payloadLength(group));
}

export function textToElements(group: Group, text: string): Uint8Array[] {
  const bytes = utf8(text);
  if (bytes.length > MAX_WRITE_IN_BYTES) throw new RangeError('The text is too long');
  const padded = new Uint8Array(elementsPerText(group) * payloadLength(group));
  padded.set([bytes.length, ...bytes]);
  return embed(group, padded);
}

/** Whatever is not a text reads as the empty one: these elements can never spoil a ballot. */
export function textFromElements(elements: readonly Uint8Array[]): string {
  const padded = extract(elements);
  const length = at(padded, 0);
  if (length > MAX_WRITE_IN_BYTES || padded.subarray(1 + length).some((byte) => byte !== 0)) return '';
  return fromUtf8(padded.subarray(1, 1 + length)) ?? '';
}
