/** The plain-LWE KEM of the trip-wire mix net, made secure against chosen ciphertexts by Fujisaki and Okamoto's transform. */
import { equalBytes, utf8 } from '@tabella/shared/crypto/bytes';
import { aesCoins } from '../toolbox/coins.ts';
import { inverseTable } from '../toolbox/gaussians.ts';
import { digest, SEED_BYTES, stretch } from '../toolbox/hashing.ts';
import { matrixProduct } from '../toolbox/matrices.ts';
import { uniform } from '../toolbox/samplers.ts';
import { add, decode, encode, pack, packedBytes, subtract, unpack, type Vector } from '../toolbox/vectors.ts';
import { defineScheme, once, type Sent } from './scheme.ts';

export const [n, l, q, WIDTH] = [1024, 48, 65_536, 16];
/** Of the secret in each of the l numbers, which makes 240. */
export const PAYLOAD_BITS = 5;
const chi = inverseTable(2);
/** Common to all keys, so that they can be summed. */
const A = once(() => uniform(q)(aesCoins(utf8('trip-wire A v1..')), n * n));

export interface PublicKey {
  readonly B: Vector;
  readonly hash: Uint8Array;
}

export interface SecretKey {
  readonly S: Vector;
  readonly publicKey: PublicKey;
  /** Stands in for the secret of an invalid ciphertext. */
  readonly z: Uint8Array;
}

export const publicKeyOf = (B: Vector): PublicKey => ({ B, hash: digest(pack(B, WIDTH)) });
export const messageBytes = (payloadBits: number): number => (l * payloadBits) / 8;

/** All the noise follows from the message, so that the receiver can encrypt again. */
export function encapsulate({ B, hash }: PublicKey, message: Uint8Array, payloadBits: number): Sent<Uint8Array> {
  const derived = stretch(2 * SEED_BYTES, hash, message);
  const coins = aesCoins(derived.slice(0, SEED_BYTES));
  const [r, e1, e2] = [chi(coins, n), chi(coins, n), chi(coins, l)];
  const c = new Int32Array(n + l);
  c.set(add(q, matrixProduct(q, r, A(), n), e1));
  c.set(add(q, matrixProduct(q, r, B, n), e2, encode(message, q, payloadBits)), n);
  const ciphertext = pack(c, WIDTH);
  return { ciphertext, secret: digest(derived.subarray(SEED_BYTES), ciphertext) };
}

/** An invalid ciphertext is not refused: it gives a secret that looks random. */
export function decapsulate({ S, publicKey, z }: SecretKey, ciphertext: Uint8Array, payloadBits: number): Uint8Array {
  const c = unpack(ciphertext, WIDTH);
  const message = decode(subtract(q, c.subarray(n), matrixProduct(q, c.subarray(0, n), S, n)), q, payloadBits);
  const again = encapsulate(publicKey, message, payloadBits);
  return equalBytes(again.ciphertext, ciphertext) ? again.secret : digest(z, ciphertext);
}

/** B = AS + E is linear, so the sum of public keys belongs to the sum of their secrets. */
export function sumPublicKeys(keys: readonly PublicKey[]): PublicKey {
  return publicKeyOf(add(q, new Int32Array(n * l), ...keys.map(({ B }) => B)));
}

export function sumSecretKeys(keys: readonly SecretKey[]): SecretKey {
  return {
    S: add(q, new Int32Array(n * l), ...keys.map(({ S }) => S)),
    publicKey: sumPublicKeys(keys.map(({ publicKey }) => publicKey)),
    z: digest(...keys.map(({ z }) => z)),
  };
}

export const tripWireLwe = defineScheme<PublicKey, SecretKey, Uint8Array>({
  bytes: { publicKey: packedBytes(n * l, q), ciphertext: packedBytes(n + l, q), secret: 32 },

  keygen(coins) {
    const [S, E] = [chi(coins, n * l), chi(coins, n * l)];
    const publicKey = publicKeyOf(add(q, matrixProduct(q, A(), S, n), E));
    return { publicKey, secretKey: { S, publicKey, z: coins.bytes(SEED_BYTES) } };
  },

  encrypt: (publicKey, coins) => encapsulate(publicKey, coins.bytes(messageBytes(PAYLOAD_BITS)), PAYLOAD_BITS),

  decrypt: (secretKey, ciphertext) => decapsulate(secretKey, ciphertext, PAYLOAD_BITS),
});
