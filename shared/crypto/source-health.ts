/** Tests of a browser's own generator. They find one that is broken, and cannot show that one is good. */
import { fail } from '../refusal.ts';
import { equalBytes, split, toHex } from './bytes.ts';
import { contentHash } from './hash.ts';
import type { Random } from './random.ts';

const SAMPLE_BYTES = 4096;
const BLOCK_BYTES = 16;
// A good source fails one of these less than once in 2^60 samples.
const MAX_BIT_BIAS = 10 * Math.sqrt(SAMPLE_BYTES / 4);
const MAX_OF_ONE_BYTE = 80;
const MIN_DIFFERENT_PAIRS = 3000;

const broken = (what: string): never => fail('weak-randomness', `This browser's random generator ${what}.`);

function isBiased(sample: Uint8Array): boolean {
  const bias = (bit: number): number =>
    Math.abs(sample.reduce((ones, byte) => ones + ((byte >> bit) & 1), 0) - SAMPLE_BYTES / 2);
  const counts = new Map<number, number>();
  for (const byte of sample) counts.set(byte, (counts.get(byte) ?? 0) + 1);
  return (
    [0, 1, 2, 3, 4, 5, 6, 7].some((bit) => bias(bit) > MAX_BIT_BIAS) || Math.max(...counts.values()) > MAX_OF_ONE_BYTE
  );
}

function repeats(sample: Uint8Array): boolean {
  const pairs = new Set(Array.from(sample.subarray(1), (byte, index) => 256 * byte + (sample[index] ?? 0)));
  const blocks = split(sample, BLOCK_BYTES).map(toHex);
  return pairs.size < MIN_DIFFERENT_PAIRS || new Set(blocks).size < blocks.length;
}

/**
 * Refuses a source that is stuck, biased or cyclic. One that gives the same good-looking bytes on every device passes, so
 * this gives a hash of them, which the server compares between cards.
 */
export function testSource(source: Random): string {
  const sample = source(SAMPLE_BYTES);
  if (isBiased(sample)) broken('is biased');
  if (repeats(sample) || equalBytes(sample, source(SAMPLE_BYTES))) broken('repeats itself');
  return contentHash(sample);
}
