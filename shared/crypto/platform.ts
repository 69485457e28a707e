/**
 * Standard primitives. `#platform` resolves to `node:crypto` in Node and to noble in a browser. Both give the same
 * bytes, so nothing else needs to know which one runs.
 */
export interface Platform {
  sha256(data: Uint8Array): Uint8Array;
  shake256(data: Uint8Array, length: number): Uint8Array;
  hmacSha256(key: Uint8Array, data: Uint8Array): Uint8Array;
  pbkdf2Sha256(password: Uint8Array, salt: Uint8Array, rounds: number): Uint8Array;
  /** AES-256-GCM with a 12-byte nonce; the 16-byte tag follows the ciphertext. */
  encryptAesGcm(key: Uint8Array, nonce: Uint8Array, plaintext: Uint8Array): Uint8Array;
  decryptAesGcm(key: Uint8Array, nonce: Uint8Array, ciphertext: Uint8Array): Uint8Array | undefined;
  /** AES-256's key stream in counter mode, from a 16-byte big-endian counter. */
  aesCtrStream(key: Uint8Array, counter: Uint8Array, length: number): Uint8Array;
  ed25519Signer(seed: Uint8Array): Ed25519Signer;
  /** True only for a valid signature, but false may be wrong. `verifyEd25519` has the exact rule. */
  quickVerifyEd25519(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean;
  x25519Key(secret: Uint8Array): X25519Key;
  /** Its time depends on the exponent. */
  modPow(base: bigint, exponent: bigint, modulus: bigint): bigint;
  modInverse(value: bigint, modulus: bigint): bigint;
  /** A PKCS#8 PrivateKeyInfo, in DER. A browser cannot do this. */
  generateRsaKey(bits: number, publicExponent: number): Uint8Array;
  /** `value^d` modulo `n`, with no padding. */
  rsaPrivatePower(key: RsaPrivateKey, value: bigint): bigint;
  toBase64Url(bytes: Uint8Array): string;
  /** For text that is already known to be canonical. */
  fromBase64Url(text: string): Uint8Array;
  toHex(bytes: Uint8Array): string;
}

export interface Ed25519Signer {
  readonly publicKey: Uint8Array;
  sign(message: Uint8Array): Uint8Array;
}

/** The names are those of a JSON Web Key. */
export type RsaPrivateKey = Readonly<Record<'n' | 'e' | 'd' | 'p' | 'q' | 'dp' | 'dq' | 'qi', bigint>>;

export interface X25519Key {
  readonly publicKey: Uint8Array;
  /** Undefined where the shared secret would be all zeros. */
  agree(publicKey: Uint8Array): Uint8Array | undefined;
}
