/** Bytes, carried in the encodings of group elements. */
import { concat, split } from '../../crypto/bytes.ts';
import type { Group } from '../../crypto/group.ts';

/** The first byte of an encoding is a counter and the last is zero; the payload is what lies between. */
export const payloadLength = (group: Group): number => group.elementLength - 2;

function embedPiece(group: Group, payload: Uint8Array): Uint8Array | undefined {
  for (let counter = 0; counter < 256; counter += 2) {
    const encoded = concat([Uint8Array.of(counter), payload, Uint8Array.of(0)]);
    if (group.decode(encoded)) return encoded;
  }
  return undefined;
}

/** `bytes` fills a whole number of elements. */
export function embed(group: Group, bytes: Uint8Array): Uint8Array[] {
  return split(bytes, payloadLength(group)).map((payload) => {
    const encoded = embedPiece(group, payload);
    if (!encoded) throw new RangeError('No element holds these bytes');
    return encoded;
  });
}

export const extract = (elements: readonly Uint8Array[]): Uint8Array =>
  concat(elements.map((encoded) => encoded.subarray(1, -1)));

/** Whether `embed` gives this very element for its payload. It never throws, whatever a voter has encrypted. */
export function isLeastEmbedding(group: Group, element: Uint8Array): boolean {
  return element.at(-1) === 0 && embedPiece(group, extract([element]))?.[0] === element[0];
}
