/** Key encapsulation, in batches under one key. */
import * as z from 'zod';

export const KemName = z.enum(['x-wing', 'ml-kem-1024', 'frodokem-976']);
export type KemName = z.infer<typeof KemName>;

export const KEM_SEED_LENGTH = 32;

export interface KemKeyPair {
  readonly publicKey: Uint8Array;
  readonly secretKey: Uint8Array;
}

export interface Encapsulation {
  readonly ciphertext: Uint8Array;
  readonly secret: Uint8Array;
}

export interface Kem {
  readonly name: string;
  readonly publicKeyLength: number;
  readonly ciphertextLength: number;
  readonly coinsLength: number;
  /** Every part of the key is hashed from the seed, so whoever reveals the seed has no choice left. */
  keyPair(seed: Uint8Array): KemKeyPair;
  isPublicKey(bytes: Uint8Array): boolean;
  /** One for each item of `coins`. Throws unless `isPublicKey` holds. */
  encapsulate(publicKey: Uint8Array, coins: readonly Uint8Array[]): Encapsulation[];
  /** A changed ciphertext gives an unrelated secret, or undefined. */
  decapsulate(secretKey: Uint8Array, ciphertexts: readonly Uint8Array[]): (Uint8Array | undefined)[];
  /** A faster way to what `peelBatch` does. A layer's key is hashed from `prefix`, then the secret and ciphertext as items. */
  readonly peel?: (secretKey: Uint8Array, prefix: Uint8Array, onions: Uint8Array, onionLength: number) => Uint8Array;
  /** For a scheme that has a better way than one encapsulation to each key. */
  readonly repetition?: RepetitionLayer;
}

/** Encapsulation to several keys at once, which takes every one of them to open. */
export interface RepetitionLayer {
  ciphertextLength(keyCount: number): number;
  coinsLength(keyCount: number): number;
  encapsulate(publicKeys: readonly Uint8Array[], coins: readonly Uint8Array[]): Encapsulation[];
  decapsulate(secretKeys: readonly Uint8Array[], ciphertexts: readonly Uint8Array[]): (Uint8Array | undefined)[];
}

/** A scheme as its standard gives it. It may take for granted that lengths are right and a public key is valid. */
export interface KemPrimitive extends Omit<Kem, 'keyPair' | 'repetition'> {
  readonly keyCoinsLength: number;
  generate(coins: Uint8Array): KemKeyPair;
}
