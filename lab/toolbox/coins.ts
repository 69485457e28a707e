import { ctr } from '@noble/ciphers/aes.js';
import { shake128 } from '@noble/hashes/sha3.js';
import type { Random } from '@tabella/shared/crypto/random';
import { bitsFor, unpack } from './vectors.ts';

/** Five of its blocks. */
const SHAKE128_BATCH = 840;

/** Hands out a generator's bytes a few bits at a time. */
export class Coins {
  readonly #random: Random;
  readonly #batch: number;
  #bytes: Uint8Array = new Uint8Array();
  #next = 0;
  #pool = 0;
  #pooled = 0;

  constructor(random: Random, batch = 4096) {
    this.#random = random;
    this.#batch = batch;
  }

  /** At most 24. */
  bits(count: number): number {
    while (this.#pooled < count) {
      if (this.#next === this.#bytes.length) this.#refill();
      this.#pool |= this.#bytes[this.#next++]! << this.#pooled;
      this.#pooled += 8;
    }
    const value = this.#pool & ((1 << count) - 1);
    this.#pool >>= count;
    this.#pooled -= count;
    return value;
  }

  /** Many numbers of `width` bits, at most 24, quicker than one by one. */
  numbers(count: number, width: number): Int32Array {
    const bytes = this.bytes(Math.ceil((count * width) / 8));
    return unpack(bytes, width, count);
  }

  /** Uniform below a bound of at most 2^24, by rejection. */
  below(bound: number): number {
    const width = bitsFor(bound);
    for (;;) {
      const value = this.bits(width);
      if (value < bound) return value;
    }
  }

  /** Uniform in [0, 1), in steps of 2^-32. */
  fraction(): number {
    return (this.bits(16) * 65_536 + this.bits(16)) / 4_294_967_296;
  }

  bytes(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (this.#next === this.#bytes.length) this.#refill();
      const piece = this.#bytes.subarray(this.#next, this.#next + length - filled);
      bytes.set(piece, filled);
      filled += piece.length;
      this.#next += piece.length;
    }
    return bytes;
  }

  #refill(): void {
    this.#bytes = this.#random(this.#batch);
    this.#next = 0;
  }
}

export function shakeCoins(seed: Uint8Array): Coins {
  const stream = shake128.create({}).update(seed);
  return new Coins((length) => stream.xof(length), SHAKE128_BATCH);
}

/** AES in counter mode, under a key of 16 or 32 bytes. */
export function aesCoins(key: Uint8Array): Coins {
  let batch = 0;
  return new Coins((length) => {
    const counter = new Uint8Array(16);
    new DataView(counter.buffer).setUint32(0, batch++);
    return ctr(key, counter).encrypt(new Uint8Array(length));
  });
}
