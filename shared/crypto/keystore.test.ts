import { spawnSync } from 'node:child_process';
import { createPrivateKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isRefusal } from '../refusal.ts';
import { concat, fromHex, toHex } from './bytes.ts';
import { issueCertificate } from './certificate.ts';
import { contentOf, descend, element, objectId, octetString, sequence, smallInteger, TAG } from './der.ts';
import { ed25519Signer } from './ed25519.ts';
import { createKeystore, LARGEST_KEYSTORE, openKeystore } from './keystore.ts';
import { seededRandom } from './random.ts';

const random = seededRandom('keystore');
const PASSWORD = toHex(random(32));
const hasOpenssl = spawnSync('openssl', ['version']).status === 0;
const pkcs8 = (key) => new Uint8Array(key.export({ format: 'der', type: 'pkcs8' }));

function contentsFor(keys) {
  const fingerprint = toHex(random(32));
  const publicKey = new Uint8Array(keys.publicKey.export({ format: 'der', type: 'spki' }));
  const subject = { fingerprint, card: toHex(random(16)), digest: toHex(random(32)), publicKey };
  const certificate = issueCertificate(subject, '2027-03-01T08:00:00Z', ed25519Signer(random(32)));
  return { privateKey: pkcs8(keys.privateKey), certificate, exponent: random(32), fingerprint };
}

function openssl(input, ...options) {
  return spawnSync('openssl', ['pkcs12', ...options], { input });
}

const contents = contentsFor(generateKeyPairSync('ed25519'));
const keystore = createKeystore(contents, PASSWORD, random);
const opens = (bytes) => !isRefusal(openKeystore(bytes, PASSWORD));

describe.each([
  ['Ed25519', contents],
  ['RSA', contentsFor(generateKeyPairSync('rsa', { modulusLength: 2048 }))],
])('a keystore with an %s key', (_, stored) => {
  const file = createKeystore(stored, PASSWORD, random);

  test('gives back its contents', () => {
    expect(openKeystore(file, PASSWORD)).toEqual(stored);
  });

  test('shows no secret', () => {
    expect(toHex(file)).not.toContain(toHex(stored.exponent));
    expect(toHex(file)).not.toContain(toHex(stored.privateKey.subarray(-16)));
  });

  test.skipIf(!hasOpenssl)('opens in OpenSSL, with the same key and certificate', () => {
    const { status, stdout, stderr } = openssl(file, '-info', '-nodes', '-passin', `pass:${PASSWORD}`);
    expect(status).toBe(0);
    expect(String(stderr)).toContain('MAC: sha256');
    expect(String(stderr)).toContain('PBES2, PBKDF2, AES-256-CBC, Iteration 1, PRF hmacWithSHA256');
    expect(pkcs8(createPrivateKey(stdout))).toEqual(stored.privateKey);
    expect(new Uint8Array(new X509Certificate(stdout).raw)).toEqual(stored.certificate);
    expect(openssl(file, '-nodes', '-passin', 'pass:other').status).toBe(1);
  });
});

describe('a keystore', () => {
  test('round-trips passwords and exponents of any length', () => {
    const exponents = fc.uint8Array({ maxLength: 400, size: 'max' });
    fc.assert(
      fc.property(fc.string({ minLength: 1, maxLength: 100, size: 'max' }), exponents, (password, exponent) => {
        const stored = { ...contents, exponent };
        expect(openKeystore(createKeystore(stored, password, random), password)).toEqual(stored);
      }),
    );
  });

  test('is not created with an empty password or one beyond ASCII', () => {
    for (const password of ['', 'é']) expect(() => createKeystore(contents, password, random)).toThrow(RangeError);
  });

  test.each(['', PASSWORD.slice(1), `${PASSWORD} `, 'é'])('is refused under a wrong password (%#)', (password) => {
    expect(openKeystore(keystore, password)).toMatchObject({ message: expect.stringContaining('another start code') });
  });

  const withMac = (...macData) => sequence(descend(keystore, 0), descend(keystore, 1), ...macData);
  const noSha256Mac = { refused: 'invalid-card', message: expect.stringContaining('SHA-256 MAC') };

  test('is refused without its MAC', () => {
    expect(opens(withMac(descend(keystore, 2)))).toBe(true);
    expect(openKeystore(withMac(), PASSWORD)).toEqual(noSha256Mac);
  });

  test('is refused with a correct SHA-1 MAC', async () => {
    const { default: forge } = await import('node-forge');
    const binary = (bytes) => Buffer.from(bytes).toString('latin1');
    const salt = random(16);
    const hmac = forge.hmac.create();
    hmac.start('sha1', forge.pkcs12.generateKey(PASSWORD, forge.util.createBuffer(binary(salt)), 3, 1, 20));
    hmac.update(binary(contentOf(descend(keystore, 1, 1, 0))));
    const sha1 = sequence(objectId('1.3.14.3.2.26'), element(TAG.null));
    const file = withMac(sequence(sequence(sha1, octetString(fromHex(hmac.digest().toHex()))), octetString(salt)));
    if (hasOpenssl) expect(openssl(file, '-noout', '-passin', `pass:${PASSWORD}`).status).toBe(0);
    expect(openKeystore(file, PASSWORD)).toEqual(noSha256Mac);
  });

  test('is refused when it names a round count', () => {
    for (const rounds of [smallInteger(1), element(TAG.integer, fromHex('7fffffff'))]) {
      expect(openKeystore(withMac(sequence(contentOf(descend(keystore, 2)), rounds)), PASSWORD)).toEqual(noSha256Mac);
    }
  });

  test('is refused with any one byte changed, cut short or extended', () => {
    expect([...keystore.keys()].filter((at) => opens(keystore.with(at, keystore[at] ^ 1)))).toEqual([]);
    expect([...keystore.keys()].filter((length) => opens(keystore.subarray(0, length)))).toEqual([]);
    expect(opens(concat([keystore, Uint8Array.of(0)]))).toBe(false);
  });

  test('is refused when its MAC holds but its key is no PKCS#8', () => {
    const file = createKeystore({ ...contents, privateKey: sequence(smallInteger(0)) }, PASSWORD, random);
    expect(openKeystore(file, PASSWORD)).toMatchObject({ message: 'The keystore does not hold a card.' });
  });

  test('refuses hostile bytes without throwing', () => {
    const nested = fromHex('3080'.repeat(LARGEST_KEYSTORE / 2));
    for (const bytes of [nested, fromHex('30847fffffff'), fromHex('30ff')]) expect(opens(bytes)).toBe(false);
    expect(openKeystore(new Uint8Array(LARGEST_KEYSTORE + 1), PASSWORD)).toMatchObject({ refused: 'too-large' });
    fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => !opens(bytes)));
  });
});
