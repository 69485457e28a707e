import { sha3_256, shake256 } from '@noble/hashes/sha3.js';
import { concat } from '@tabella/shared/crypto/bytes';
import { shakeCoins } from './coins.ts';
import { charged } from './profile.ts';
import { uniform } from './samplers.ts';
import type { Vector } from './vectors.ts';

export const SEED_BYTES = 32;

export const digest = charged('hashing', (...parts: Uint8Array[]): Uint8Array => sha3_256(concat(parts)));

export const stretch = charged('hashing', (length: number, ...parts: Uint8Array[]): Uint8Array =>
  shake256(concat(parts), { dkLen: length }),
);

/** Public uniform numbers that a seed stands for, through SHAKE-128. */
export const expandSeed = charged('hashing', (seed: Uint8Array, count: number, q: number): Vector =>
  uniform(q)(shakeCoins(seed), count),
);
