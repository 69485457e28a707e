import { at } from '../lists.ts';
import { expand, hash } from './hash.ts';
import type { Item } from './items.ts';

/** A source of secret random bytes. Every function that needs randomness takes one. */
export type Random = (length: number) => Uint8Array;

const MAX_BYTES_PER_CALL = 65_536;

export const systemRandom: Random = (length) => {
  const bytes = new Uint8Array(length);
  for (let offset = 0; offset < length; offset += MAX_BYTES_PER_CALL) {
    crypto.getRandomValues(bytes.subarray(offset, offset + MAX_BYTES_PER_CALL));
  }
  return bytes;
};

/** The same bytes for the same seed and sequence of calls; as secret as the seed is. */
export function seededRandom(...seed: Item[]): Random {
  let calls = 0;
  return (length) => expand(hash('private', 'stream', seed, calls++), length);
}

const WORDS = 2 ** 32;

/** Uniform integers below a bound of at most 2^32, by rejection. `expected` says how many to fetch bytes for at once. */
export function integerSource(random: Random, expected = 64): (bound: number) => number {
  let pool: DataView = new DataView(new ArrayBuffer(0));
  let offset = 0;
  return (bound) => {
    if (!Number.isInteger(bound) || bound < 1 || bound > WORDS) throw new RangeError(`Bad bound ${bound}`);
    for (;;) {
      if (offset === pool.byteLength) {
        const bytes = random(4 * Math.max(1, expected));
        pool = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
        offset = 0;
      }
      const word = pool.getUint32(offset);
      offset += 4;
      if (word < WORDS - (WORDS % bound)) return word % bound;
    }
  };
}

export function randomPermutation(random: Random, length: number): Uint32Array {
  const below = integerSource(random, length);
  const permutation = new Uint32Array(length);
  for (let index = 0; index < length; index++) {
    const other = below(index + 1);
    permutation[index] = at(permutation, other);
    permutation[other] = index;
  }
  return permutation;
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  return Array.from(randomPermutation(random, items.length), (index) => at(items, index));
}
