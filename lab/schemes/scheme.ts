import type { Coins } from '../toolbox/coins.ts';

export interface KeyPair<PublicKey, SecretKey> {
  readonly publicKey: PublicKey;
  readonly secretKey: SecretKey;
}

export interface Sent<Ciphertext> {
  readonly ciphertext: Ciphertext;
  /** What `decrypt` should give. */
  readonly secret: Uint8Array;
}

/** In bytes, with each number packed into as many bits as its modulus needs. */
export interface Sizes {
  readonly publicKey: number;
  readonly ciphertext: number;
  readonly secret: number;
}

/**
 * Three steps after which two parties share a secret. In a key exchange they are Alice's offer, Bob's answer and
 * Alice's reconciliation; an encryption scheme sends a random message.
 */
export interface Scheme<PublicKey = unknown, SecretKey = unknown, Ciphertext = unknown> {
  readonly bytes: Sizes;
  keygen(coins: Coins): KeyPair<PublicKey, SecretKey>;
  encrypt(publicKey: PublicKey, coins: Coins): Sent<Ciphertext>;
  decrypt(secretKey: SecretKey, ciphertext: Ciphertext): Uint8Array;
}

/** The same for Web Crypto, which answers later. */
export interface AsyncScheme<PublicKey = unknown, SecretKey = unknown, Ciphertext = unknown> {
  readonly bytes: Sizes;
  keygen(coins: Coins): Promise<KeyPair<PublicKey, SecretKey>>;
  encrypt(publicKey: PublicKey, coins: Coins): Promise<Sent<Ciphertext>>;
  decrypt(secretKey: SecretKey, ciphertext: Ciphertext): Promise<Uint8Array>;
}

export interface Encryption<PublicKey, SecretKey, Ciphertext> extends Omit<
  Scheme<PublicKey, SecretKey, Ciphertext>,
  'encrypt'
> {
  encryptMessage(publicKey: PublicKey, message: Uint8Array, coins: Coins): Ciphertext;
}

export type EncryptionScheme<P, S, C> = Scheme<P, S, C> & Encryption<P, S, C>;

export function encryption<P, S, C>(definition: Encryption<P, S, C>): EncryptionScheme<P, S, C> {
  return {
    ...definition,
    encrypt(publicKey, coins) {
      const secret = coins.bytes(definition.bytes.secret);
      return { secret, ciphertext: definition.encryptMessage(publicKey, secret, coins) };
    },
  };
}

/** Infers the types of keys and ciphertexts, as `encryption` does. */
export function defineScheme<P, S, C>(definition: Scheme<P, S, C>): Scheme<P, S, C> {
  return definition;
}

/** A public parameter, made when it is first needed. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
