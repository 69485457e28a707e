import * as crypto from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { portableBackend } from './backend.ts';
import { concat, fromBigEndian, toBigEndian, utf8 } from './bytes.ts';
import { platform as node } from './platform.node.ts';
import { platform as web } from './platform.web.ts';
import { seededRandom } from './random.ts';
import { rsaVoterKeys } from './rsa.ts';
import { ed25519VoterKeys } from './voter-key.ts';

const random = seededRandom('rsa');
const message = utf8('A ballot');
const PSS = { padding: crypto.constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 };
const importPrivate = (der) => crypto.createPrivateKey({ key: Buffer.from(der), format: 'der', type: 'pkcs8' });
const spki = (key) => new Uint8Array(crypto.createPublicKey(key).export({ format: 'der', type: 'spki' }));
const opensslSign = (key, options = PSS) => new Uint8Array(crypto.sign('sha256', message, { key, ...options }));
const pairs = { 2048: rsaVoterKeys(2048).generate(random), 3072: rsaVoterKeys(3072).generate(random) };

describe.each([2048, 3072])('RSA voter keys of %i bits', (bits) => {
  const scheme = rsaVoterKeys(bits);
  const { privateKey, publicKey } = pairs[bits];
  const key = importPrivate(privateKey);
  const { kty: _kty, ...jwk } = key.export({ format: 'jwk' });
  const parts = Object.fromEntries(
    Object.entries(jwk).map(([name, text]) => [name, fromBigEndian(Buffer.from(text, 'base64url'))]),
  );
  const good = { publicKey, message, signature: scheme.sign(privateKey, message, random) };
  const accepts = (change) => scheme.verify([{ ...good, ...change }], random)[0];

  test('OpenSSL and the scheme accept each other’s keys and signatures', () => {
    expect(publicKey).toEqual(spki(key));
    expect(key.asymmetricKeyDetails).toEqual({ modulusLength: bits, publicExponent: 65537n });
    for (let round = 0; round < 10; round++) {
      expect(crypto.verify('sha256', message, { key, ...PSS }, scheme.sign(privateKey, message, random))).toBe(true);
      expect(accepts({ signature: opensslSign(key) })).toBe(true);
    }
  });

  test('a browser signs and checks as Node does', () => {
    for (const value of [0n, 1n, parts.p, parts.n - 1n, fromBigEndian(random(bits / 8 - 1))]) {
      const signature = web.rsaPrivatePower(parts, value);
      expect(signature).toBe(node.rsaPrivatePower(parts, value));
      expect([web, node].map((platform) => platform.modPow(signature, parts.e, parts.n))).toEqual([value, value]);
    }
    expect(web.modInverse(parts.q, parts.p)).toBe(parts.qi);
  });

  test('refuses another message, padding, salt length or signature length', () => {
    expect(accepts({})).toBe(true);
    const signatures = [
      opensslSign(key, { padding: crypto.constants.RSA_PKCS1_PADDING }),
      ...[0, 31, 33].map((saltLength) => opensslSign(key, { ...PSS, saltLength })),
      concat([Uint8Array.of(0), good.signature]),
      good.signature.subarray(1),
      new Uint8Array(),
      new Uint8Array(bits / 8),
    ];
    expect(signatures.filter((signature) => accepts({ signature }))).toEqual([]);
    expect(accepts({ message: utf8('Another ballot') })).toBe(false);
  });

  test('refuses a signature plus the modulus', () => {
    // The sum has to fit the signature's length, so take the smallest of many signatures.
    const values = Array.from({ length: 100 }, () => fromBigEndian(scheme.sign(privateKey, message, random)));
    const twin = values.reduce((least, value) => (value < least ? value : least)) + parts.n;
    expect(accepts({ signature: toBigEndian(BigInt.asUintN(bits, twin), bits / 8) })).toBe(false);
  });

  test('refuses a key with any byte changed, added or removed', () => {
    const changed = Array.from(publicKey, (byte, index) => publicKey.with(index, byte ^ 1));
    const longerLength = concat([Uint8Array.of(0x30, 0x83, 0), publicKey.subarray(2)]);
    const others = [longerLength, concat([publicKey, Uint8Array.of(0)]), publicKey.subarray(0, -1), new Uint8Array()];
    expect([...changed, ...others].filter((other) => accepts({ publicKey: other }))).toEqual([]);
  });

  test('refuses keys of another size or kind', () => {
    const other = pairs[bits === 2048 ? 3072 : 2048];
    expect(accepts({ publicKey: other.publicKey, signature: opensslSign(importPrivate(other.privateKey)) })).toBe(
      false,
    );
    const edwards = ed25519VoterKeys(portableBackend).generate(random);
    expect(accepts({ publicKey: edwards.publicKey })).toBe(false);
    for (const pair of [other, edwards]) {
      expect(() => scheme.sign(pair.privateKey, message, random)).toThrow(`no private RSA key of ${bits} bits`);
    }
  });
});

test.each([
  { modulusLength: 2047, publicExponent: 65537 },
  { modulusLength: 2048, publicExponent: 3 },
])('refuses a good signature under a key with %o', (options) => {
  const { privateKey } = crypto.generateKeyPairSync('rsa', options);
  const check = { publicKey: spki(privateKey), message, signature: opensslSign(privateKey) };
  expect(rsaVoterKeys(2048).verify([check], random)).toEqual([false]);
});
