/** The generator of Ferguson and Schneier's Fortuna, and its use on a voter's device. */
import { platform } from '#platform';
import { toBigEndian } from './bytes.ts';
import { hash } from './hash.ts';
import { systemRandom, type Random } from './random.ts';

export interface Generator {
  readonly random: Random;
  /** Adds to what the key depends on, so a seed that an attacker knows or chose does no harm. */
  reseed(seed: Uint8Array): void;
}

const KEY_BYTES = 32;
const BLOCK_BYTES = 16;
/** Counter mode never repeats a block, as true randomness would. Within this length that cannot be seen. */
const MAX_BYTES_PER_KEY = 2 ** 20;

/**
 * AES-256 in counter mode. Each request ends by replacing the key, so a state that leaks later does not give earlier
 * output. The same seeds and requests give the same bytes.
 */
export function fortuna(firstSeed: Uint8Array): Generator {
  const key = new Uint8Array(KEY_BYTES);
  let counter = 0n;

  function reseed(seed: Uint8Array): void {
    key.set(hash('private', 'generator', key, seed));
    counter++;
  }

  function fill(output: Uint8Array): void {
    const used = BLOCK_BYTES * Math.ceil(output.length / BLOCK_BYTES);
    const stream = platform.aesCtrStream(key, toBigEndian(counter, BLOCK_BYTES), used + KEY_BYTES);
    counter += BigInt(stream.length / BLOCK_BYTES);
    output.set(stream.subarray(0, output.length));
    key.set(stream.subarray(used));
    stream.fill(0);
  }

  function random(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    for (let offset = 0; offset < length; offset += MAX_BYTES_PER_KEY)
      fill(bytes.subarray(offset, offset + MAX_BYTES_PER_KEY));
    return bytes;
  }

  reseed(firstSeed);
  return { random, reseed };
}

/**
 * Mixes the system's source into every request, so it is never weaker than that source, and stays secret if only a
 * seed is. Where there is no `crypto.getRandomValues`, it throws.
 */
export function deviceGenerator(system: Random = systemRandom): Generator {
  const { random, reseed } = fortuna(system(KEY_BYTES));
  return {
    reseed,
    random(length) {
      reseed(system(KEY_BYTES));
      return random(length);
    },
  };
}
