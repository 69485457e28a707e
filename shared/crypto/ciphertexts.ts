import { equalBytes, piece } from './bytes.ts';
import type { Group } from './group.ts';

/**
 * A list of multi-key ElGamal ciphertexts `(a, b_1 … b_width)`, encoded column by column: every `a`, then every `b_1`,
 * and so on. Wide lists can then be worked through one column at a time.
 */
export interface Ciphertexts {
  readonly bytes: Uint8Array;
  readonly count: number;
  readonly width: number;
}

/** Column 0 holds the `a`s; column `s` holds the `b_s`. */
export function column(group: Group, list: Ciphertexts, index: number): Uint8Array {
  return piece(list.bytes, list.count * group.elementLength, index);
}

export function isWholeList(group: Group, list: Ciphertexts): boolean {
  return list.bytes.length === list.count * (list.width + 1) * group.elementLength;
}

export function holdsIdentity(group: Group, encoded: Uint8Array): boolean {
  const { identity, elementLength } = group;
  for (let offset = 0; offset < encoded.length; offset += elementLength) {
    if (encoded[offset] !== identity[0]) continue;
    if (equalBytes(encoded.subarray(offset, offset + elementLength), identity)) return true;
  }
  return false;
}
