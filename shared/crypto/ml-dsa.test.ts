import { expect, it } from 'vitest';
import { portableBackend } from './backend.ts';
import { issueCertificate, readCertificate } from './certificate.ts';
import { element, objectId, octetString, sequence, smallInteger, TAG } from './der.ts';
import { ed25519Signer } from './ed25519.ts';
import { createKeystore, openKeystore } from './keystore.ts';
import { mlDsaVoterKeys } from './ml-dsa.ts';
import { seededRandom } from './random.ts';
import { ed25519VoterKeys } from './voter-key.ts';

const scheme = mlDsaVoterKeys(portableBackend);
const random = seededRandom('ml-dsa');
const seed = random(32);
const { privateKey, publicKey } = scheme.generate(() => seed);

it('keys have the forms of RFC 9881', () => {
  const algorithm = sequence(objectId('2.16.840.1.101.3.4.3.18'));
  const bare = portableBackend.mlDsa.publicKey(seed);
  expect(privateKey).toEqual(sequence(smallInteger(0), algorithm, octetString(element(0x80, seed))));
  expect(publicKey).toEqual(sequence(algorithm, element(TAG.bitString, Uint8Array.of(0), bare)));
});

it('a key from a keystore signs for its certificate, and for no other key or message', () => {
  const [fingerprint, time] = ['f'.repeat(64), '2027-03-01T08:00:00Z'];
  const subject = { fingerprint, card: 'c'.repeat(32), digest: 'd'.repeat(64), publicKey };
  const certificate = issueCertificate(subject, time, ed25519Signer(random(32)));
  const keystore = createKeystore({ privateKey, certificate, exponent: new Uint8Array(), fingerprint }, 'pass', random);
  const opened = openKeystore(keystore, 'pass');

  const message = random(40);
  const signature = scheme.sign(opened.privateKey, message, random);
  const good = { publicKey: readCertificate(opened.certificate, time).subject.publicKey, message, signature };
  const otherKeys = [scheme, ed25519VoterKeys(portableBackend)].map((each) => each.generate(random).publicKey);
  const bad = [...otherKeys, publicKey.subarray(22)].map((key) => ({ ...good, publicKey: key }));
  expect(scheme.verify([good, { ...good, message: random(40) }, ...bad], random)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
