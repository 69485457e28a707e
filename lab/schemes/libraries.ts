/** What the lattice schemes are compared with. */
import { p256 } from '@noble/curves/nist.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { fromBigEndian } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import type { Coins } from '../toolbox/coins.ts';
import { defineScheme, type AsyncScheme } from './scheme.ts';

export const mlKem768 = defineScheme({
  bytes: { publicKey: 1184, ciphertext: 1088, secret: 32 },
  keygen: (coins) => ml_kem768.keygen(coins.bytes(64)),
  encrypt(publicKey, coins) {
    const { cipherText, sharedSecret } = ml_kem768.encapsulate(publicKey, coins.bytes(32));
    return { ciphertext: cipherText, secret: sharedSecret };
  },
  decrypt: (secretKey, ciphertext) => ml_kem768.decapsulate(ciphertext, secretKey),
});

const { BASE, Fn } = p256.Point;
const POINT_BYTES = 33;
const scalar = (coins: Coins): bigint => 1n + (fromBigEndian(coins.bytes(48)) % (Fn.ORDER - 1n));

/** The message is a random point. */
export const elGamalP256 = defineScheme({
  bytes: { publicKey: POINT_BYTES, ciphertext: 2 * POINT_BYTES, secret: POINT_BYTES },
  keygen(coins) {
    const x = scalar(coins);
    return { publicKey: BASE.multiply(x), secretKey: x };
  },
  encrypt(H, coins) {
    const [M, r] = [BASE.multiply(scalar(coins)), scalar(coins)];
    return { ciphertext: { c1: BASE.multiply(r), c2: H.multiply(r).add(M) }, secret: M.toBytes() };
  },
  decrypt: (x, { c1, c2 }) => c2.subtract(c1.multiply(x)).toBytes(),
});

const OAEP = { name: 'RSA-OAEP', hash: 'SHA-256', modulusLength: 3072, publicExponent: Uint8Array.of(1, 0, 1) };

/** Web Crypto's, so native code with randomness of its own. */
export const rsa3072: AsyncScheme<CryptoKey, CryptoKey, ArrayBuffer> = {
  bytes: { publicKey: 384, ciphertext: 384, secret: 32 },
  async keygen() {
    if (!crypto.subtle) fail('unavailable', 'A browser offers RSA only to pages that come over HTTPS.');
    const { publicKey, privateKey } = await crypto.subtle.generateKey(OAEP, false, ['encrypt', 'decrypt']);
    return { publicKey, secretKey: privateKey };
  },
  async encrypt(publicKey, coins) {
    const secret = new Uint8Array(coins.bytes(32));
    return { ciphertext: await crypto.subtle.encrypt(OAEP, publicKey, secret), secret };
  },
  decrypt: async (secretKey, ciphertext) => new Uint8Array(await crypto.subtle.decrypt(OAEP, secretKey, ciphertext)),
};
