import { createPublicKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { accepted, isRefusal } from '../refusal.ts';
import { concat, fromHex, toBase64Url } from './bytes.ts';
import { issueCertificate, LARGEST_CERTIFICATE, readCertificate } from './certificate.ts';
import { contentOf, descend, element, objectId, sequence, TAG } from './der.ts';
import { ed25519Signer, verifyEd25519 } from './ed25519.ts';
import { seededRandom } from './random.ts';

const NOT_BEFORE = '2027-03-01T08:00:00Z';
const random = seededRandom('certificate');
const registrar = ed25519Signer(random(32));
const nodeKey = (key) => createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: toBase64Url(key) } });
const spki = (key) => new Uint8Array(key.export({ format: 'der', type: 'spki' }));
const subject = {
  fingerprint: 'ab'.repeat(32),
  card: 'f0'.repeat(16),
  digest: '12'.repeat(32),
  publicKey: spki(nodeKey(ed25519Signer(random(32)).publicKey)),
};
const certificate = issueCertificate(subject, NOT_BEFORE, registrar);

function isAccepted(der) {
  const read = readCertificate(der, NOT_BEFORE);
  if (isRefusal(read)) return false;
  return verifyEd25519({ publicKey: registrar.publicKey, message: read.signed, signature: read.signature });
}

describe('a certificate', () => {
  test.each([
    ['Ed25519', subject.publicKey],
    ['RSA', spki(generateKeyPairSync('rsa', { modulusLength: 2048 }).publicKey)],
  ])('for an %s key is read and verified by OpenSSL', (_, publicKey) => {
    const x509 = new X509Certificate(issueCertificate({ ...subject, publicKey }, NOT_BEFORE, registrar));
    expect(x509.verify(nodeKey(registrar.publicKey))).toBe(true);
    expect(x509.verify(createPublicKey({ key: subject.publicKey, format: 'der', type: 'spki' }))).toBe(false);
    expect(x509.subject).toBe(`O=${subject.fingerprint}\nOU=${subject.digest}\nCN=${subject.card}`);
    expect(x509.issuer).toBe('CN=Tabella registrar');
    expect(x509.serialNumber).toBe(`01${subject.card.toUpperCase()}`);
    expect(x509.validTo).toBe('Dec 31 23:59:59 9999 GMT');
    expect(x509.ca).toBe(false);
    expect(spki(x509.publicKey)).toEqual(publicKey);
  });

  test.each([NOT_BEFORE, '2049-12-31T23:59:59Z', '2050-01-01T00:00:00Z'])('can start at %s', (time) => {
    const der = issueCertificate(subject, time, registrar);
    expect(new Date(new X509Certificate(der).validFrom)).toEqual(new Date(time));
    expect(accepted(readCertificate(der, time)).subject).toEqual(subject);
  });

  test('holds a key of the size of ML-DSA-87', () => {
    const algorithm = sequence(objectId('2.16.840.1.101.3.4.3.19'));
    const large = {
      ...subject,
      publicKey: sequence(algorithm, element(TAG.bitString, Uint8Array.of(0), random(2592))),
    };
    const der = issueCertificate(large, NOT_BEFORE, registrar);
    expect(accepted(readCertificate(der, NOT_BEFORE)).subject).toEqual(large);
  });

  test('is refused with any one byte changed', () => {
    expect(isAccepted(certificate)).toBe(true);
    const passing = [...certificate.keys()].filter((at) => isAccepted(certificate.with(at, certificate[at] ^ 1)));
    expect(passing).toEqual([]);
  });

  test('is refused when cut short, extended, or of another time', () => {
    for (const length of certificate.keys()) expect(isAccepted(certificate.subarray(0, length))).toBe(false);
    expect(isAccepted(concat([certificate, Uint8Array.of(0)]))).toBe(false);
    expect(readCertificate(certificate, '2027-03-01T08:00:01Z')).toMatchObject({ refused: 'invalid-card' });
    expect(readCertificate(new Uint8Array(LARGEST_CERTIFICATE + 1), NOT_BEFORE)).toMatchObject({
      refused: 'too-large',
    });
  });

  test('is refused with a length spelt another way, although its signature holds', () => {
    const longer = concat([fromHex('308300'), certificate.subarray(2)]);
    expect(descend(longer, 0)).toEqual(descend(certificate, 0));
    expect(isAccepted(longer)).toBe(false);
  });

  test('is refused with a further field that the registrar signed', () => {
    const signed = sequence(contentOf(descend(certificate, 0)), element(TAG.null));
    const signature = element(TAG.bitString, Uint8Array.of(0), registrar.sign(signed));
    expect(isAccepted(sequence(signed, descend(certificate, 1), signature))).toBe(false);
  });

  test('never throws on hostile bytes', () => {
    const splice = fc.tuple(fc.nat(certificate.length), fc.nat(8), fc.uint8Array({ maxLength: 8 }));
    fc.assert(
      fc.property(splice, ([at, cut, inserted]) => {
        const der = concat([certificate.subarray(0, at), inserted, certificate.subarray(at + cut)]);
        expect(isAccepted(der)).toBe(Buffer.from(der).equals(certificate));
      }),
      { numRuns: 500 },
    );
    expect(isAccepted(new Uint8Array(LARGEST_CERTIFICATE).fill(0xff))).toBe(false);
  });

  test.each([{ card: 'F0'.repeat(16) }, { digest: '12' }, { fingerprint: '' }, { publicKey: new Uint8Array(32) }])(
    'is not issued for a malformed subject (%#)',
    (change) => expect(() => issueCertificate({ ...subject, ...change }, NOT_BEFORE, registrar)).toThrow(RangeError),
  );
});
