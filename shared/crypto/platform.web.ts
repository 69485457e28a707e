import { ctr, gcm } from '@noble/ciphers/aes.js';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { hmac } from '@noble/hashes/hmac.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { modInv, modPow, toZn } from 'bigint-crypto-utils';
import { attempt } from './attempt.ts';
import type { Platform } from './platform.ts';

/** Few enough to be the arguments of one call. */
const BYTES_A_CALL = 8192;

function toBase64Url(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += BYTES_A_CALL)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + BYTES_A_CALL)) as string;
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export const platform: Platform = {
  sha256: (data) => sha256(data),
  shake256: (data, length) => shake256(data, { dkLen: length }),
  hmacSha256: (key, data) => hmac(sha256, key, data),
  pbkdf2Sha256: (password, salt, rounds) => pbkdf2(sha256, password, salt, { c: rounds, dkLen: 32 }),
  encryptAesGcm: (key, nonce, plaintext) => gcm(key, nonce).encrypt(plaintext),
  decryptAesGcm: (key, nonce, ciphertext) => attempt(() => gcm(key, nonce).decrypt(ciphertext)),
  aesCtrStream: (key, counter, length) => ctr(key, counter).encrypt(new Uint8Array(length)),
  ed25519Signer: (seed) => ({ publicKey: ed25519.getPublicKey(seed), sign: (message) => ed25519.sign(message, seed) }),
  quickVerifyEd25519: () => false,
  x25519Key: (secret) => ({
    publicKey: x25519.getPublicKey(secret),
    agree: (publicKey) => attempt(() => x25519.getSharedSecret(secret, publicKey)),
  }),
  modPow,
  modInverse: modInv,
  generateRsaKey() {
    throw new Error('RSA keys are not generated in a browser');
  },
  rsaPrivatePower({ p, q, dp, dq, qi }, value) {
    const [modP, modQ] = [modPow(value, dp, p), modPow(value, dq, q)];
    return modQ + q * toZn((modP - modQ) * qi, p);
  },
  toBase64Url,
  fromBase64Url,
  toHex: bytesToHex,
};
