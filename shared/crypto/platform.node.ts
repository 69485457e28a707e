import * as crypto from 'node:crypto';
import { invert, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE, numberToVarBytesBE } from '@noble/curves/utils.js';
import { attempt } from './attempt.ts';
import type { Platform } from './platform.ts';

const TAG_LENGTH = 16;

// Buffer's slice shares memory and its JSON form differs, so no Buffer leaves this file.
const plain = (buffer: Buffer): Uint8Array => new Uint8Array(buffer);
/** Saves the copy where a Buffer has its memory to itself. */
const adopted = (buffer: Buffer): Uint8Array =>
  buffer.length === buffer.buffer.byteLength ? new Uint8Array(buffer.buffer) : plain(buffer);
const view = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const toBase64Url = (bytes: Uint8Array): string => view(bytes).toString('base64url');

type Curve = 'Ed25519' | 'X25519';

/** PKCS#8 up to the 32 secret bytes (RFC 8410). */
const PKCS8_PREFIX = { Ed25519: '302e020100300506032b657004220420', X25519: '302e020100300506032b656e04220420' };

const fromPkcs8 = (crv: Curve, secret: Uint8Array): crypto.KeyObject =>
  crypto.createPrivateKey({
    format: 'der',
    type: 'pkcs8',
    key: Buffer.concat([Buffer.from(PKCS8_PREFIX[crv], 'hex'), secret]),
  });

const fromJwk = (crv: Curve, secret: Uint8Array): crypto.KeyObject =>
  crypto.createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv, d: toBase64Url(secret), x: '' } });

// Node 20 imports a JWK many times faster than DER, and derives `x` from `d` itself. Node 26 demands the right `x`.
const privateKeyOf = attempt(() => fromJwk('Ed25519', new Uint8Array(32))) ? fromJwk : fromPkcs8;

function importPrivate(crv: Curve, secret: Uint8Array): { key: crypto.KeyObject; publicKey: Uint8Array } {
  const key = privateKeyOf(crv, secret);
  return { key, publicKey: plain(Buffer.from(key.export({ format: 'jwk' }).x ?? '', 'base64url')) };
}

function importPublic(crv: Curve, publicKey: Uint8Array): crypto.KeyObject {
  return crypto.createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv, x: toBase64Url(publicKey) } });
}

export const platform: Platform = {
  sha256: (data) => adopted(crypto.hash('sha256', data, 'buffer')),
  shake256: (data, length) => plain(crypto.createHash('shake256', { outputLength: length }).update(data).digest()),
  hmacSha256: (key, data) => plain(crypto.createHmac('sha256', key).update(data).digest()),
  pbkdf2Sha256: (password, salt, rounds) => plain(crypto.pbkdf2Sync(password, salt, rounds, 32, 'sha256')),

  encryptAesGcm(key, nonce, plaintext) {
    const cipher = crypto.createCipheriv('aes-256-gcm', key, nonce);
    return adopted(Buffer.concat([cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]));
  },

  decryptAesGcm: (key, nonce, ciphertext) =>
    attempt(() => {
      const decipher = crypto.createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_LENGTH });
      decipher.setAuthTag(ciphertext.subarray(-TAG_LENGTH));
      const plaintext = decipher.update(ciphertext.subarray(0, -TAG_LENGTH));
      // GCM holds nothing back: this only checks the tag.
      decipher.final();
      return adopted(plaintext);
    }),

  aesCtrStream: (key, counter, length) =>
    plain(crypto.createCipheriv('aes-256-ctr', key, counter).update(new Uint8Array(length))),

  ed25519Signer(seed) {
    const { key, publicKey } = importPrivate('Ed25519', seed);
    return { publicKey, sign: (message) => plain(crypto.sign(null, message, key)) };
  },

  quickVerifyEd25519: (publicKey, message, signature) =>
    attempt(() => crypto.verify(null, message, importPublic('Ed25519', publicKey), signature)) ?? false,

  x25519Key(secret) {
    const { key: privateKey, publicKey } = importPrivate('X25519', secret);
    return {
      publicKey,
      agree: (other) =>
        attempt(() => plain(crypto.diffieHellman({ privateKey, publicKey: importPublic('X25519', other) }))),
    };
  },

  // Not bigint-crypto-utils: in Node, importing it makes every worker thread listen on its parent's port.
  modPow: pow,
  modInverse: invert,

  generateRsaKey(modulusLength, publicExponent) {
    const { privateKey } = crypto.generateKeyPairSync('rsa', {
      modulusLength,
      publicExponent,
      privateKeyEncoding: { type: 'pkcs8', format: 'der' },
      publicKeyEncoding: { type: 'spki', format: 'der' },
    });
    return plain(privateKey);
  },

  rsaPrivatePower(parts, value) {
    const entries = Object.entries(parts).map(([name, part]) => [name, toBase64Url(numberToVarBytesBE(part))]);
    const key = crypto.createPrivateKey({ format: 'jwk', key: { kty: 'RSA', ...Object.fromEntries(entries) } });
    const block = numberToBytesBE(value, numberToVarBytesBE(parts.n).length);
    return bytesToNumberBE(crypto.privateEncrypt({ key, padding: crypto.constants.RSA_NO_PADDING }, block));
  },

  toBase64Url,
  fromBase64Url: (text) => plain(Buffer.from(text, 'base64url')),
  toHex: (bytes) => view(bytes).toString('hex'),
};
