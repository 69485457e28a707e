import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, toLittleEndian } from './bytes.ts';
import { platform as node } from './platform.node.ts';
import { platform as web } from './platform.web.ts';
import { seededRandom } from './random.ts';
import { flipBit } from './testing/changes.ts';

const random = seededRandom('platform');
/** Views into a larger buffer, as most callers have. */
const bytes = (minLength, maxLength = minLength) =>
  fc
    .uint8Array({ minLength, maxLength, size: 'max' })
    .map((value) => concat([random(3), value, random(3)]).subarray(3, -3));
const data = bytes(0, 200);

test.each([
  ['SHA-256', [data], (p, message) => p.sha256(message)],
  ['SHAKE256', [data, fc.nat(300)], (p, message, length) => p.shake256(message, length)],
  ['HMAC', [data, data], (p, key, message) => p.hmacSha256(key, message)],
  ['PBKDF2', [data, data, fc.integer({ min: 1, max: 5 })], (p, ...inputs) => p.pbkdf2Sha256(...inputs)],
  ['AES-GCM', [bytes(32), bytes(12), data], (p, ...inputs) => p.encryptAesGcm(...inputs)],
  ['Ed25519 keys', [bytes(32)], (p, seed) => p.ed25519Signer(seed).publicKey],
  ['Ed25519 signatures', [bytes(32), data], (p, seed, message) => p.ed25519Signer(seed).sign(message)],
  ['X25519 keys', [bytes(32)], (p, secret) => p.x25519Key(secret).publicKey],
  ['X25519 secrets', [bytes(32), bytes(32)], (p, secret, other) => p.x25519Key(secret).agree(other)],
  ['base64url', [data], (p, value) => [p.toBase64Url(value), p.fromBase64Url(p.toBase64Url(value))]],
  ['hexadecimal', [data], (p, value) => p.toHex(value)],
])('both platforms give the same %s', (_, inputs, compute) => {
  fc.assert(
    fc.property(fc.tuple(...inputs), (values) => {
      expect(compute(node, ...values)).toStrictEqual(compute(web, ...values));
    }),
    { numRuns: 25 },
  );
});

test('both platforms give the same base64url for a value as long as an onion', () => {
  const long = random(200_001);
  expect(web.toBase64Url(long)).toBe(node.toBase64Url(long));
  expect(node.toHex(web.fromBase64Url(node.toBase64Url(long)))).toBe(node.toHex(long));
});

const P = 2n ** 255n - 19n;
const SMALL_ORDER = [
  ...[0n, 1n, P - 1n, P, P + 1n].map((u) => toLittleEndian(u, 32)),
  fromHex('e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800'),
  fromHex('5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157'),
];

describe.each([
  ['Node', node],
  ['a browser', web],
])('in %s', (_, platform) => {
  test('AES-GCM refuses every change and every shortening', () => {
    const [key, nonce, message] = [random(32), random(12), random(5)];
    const sealed = platform.encryptAesGcm(key, nonce, message);
    expect(platform.decryptAesGcm(key, nonce, sealed)).toStrictEqual(message);
    for (const index of sealed.keys()) {
      expect(platform.decryptAesGcm(key, nonce, flipBit(sealed, index))).toBeUndefined();
      expect(platform.decryptAesGcm(key, nonce, sealed.subarray(0, index))).toBeUndefined();
    }
    const tagOnly = platform.encryptAesGcm(key, nonce, new Uint8Array());
    expect(platform.decryptAesGcm(key, nonce, tagOnly)).toHaveLength(0);
    expect(platform.decryptAesGcm(key, nonce, tagOnly.subarray(0, 12))).toBeUndefined();
  });

  test('X25519 gives no secret for a key of small order, however spelt, or of the wrong length', () => {
    const key = platform.x25519Key(random(32));
    const spellings = SMALL_ORDER.flatMap((point) => [point, flipBit(point, 31, 7)]);
    for (const other of [...spellings, random(31), random(33), random(0)]) expect(key.agree(other)).toBeUndefined();
  });
});
