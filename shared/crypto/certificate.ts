import { refuse, type Refusal } from '../refusal.ts';
import { equalBytes, fromHex, fromUtf8, utf8 } from './bytes.ts';
import { contentOf, descend, element, objectId, octetString, sequence, smallInteger, TAG } from './der.ts';
import { ED25519_SIGNATURE_LENGTH, type Ed25519Signer } from './ed25519.ts';

export interface CertificateSubject {
  /** The election's fingerprint: 64 hexadecimal digits. */
  fingerprint: string;
  /** The card's id: 32 hexadecimal digits. */
  card: string;
  /** The hash of the card's public data: 64 hexadecimal digits. */
  digest: string;
  /** An X.509 SubjectPublicKeyInfo of any kind of key, in DER. */
  publicKey: Uint8Array;
}

/** Room for the largest ML-DSA key, three times over. */
export const LARGEST_CERTIFICATE = 8192;

const COMMON_NAME = objectId('2.5.4.3');
const ORGANISATION = objectId('2.5.4.10');
const ORGANISATIONAL_UNIT = objectId('2.5.4.11');

function namePart(type: Uint8Array, value: string): Uint8Array {
  return element(TAG.set, sequence(type, element(TAG.utf8String, utf8(value))));
}

const VERSION_3 = element(TAG.context0, smallInteger(2));
const ED25519 = sequence(objectId('1.3.101.112'));
const ISSUER = sequence(namePart(COMMON_NAME, 'Tabella registrar'));
// RFC 5280's "no expiry": a record must verify for ever. The board, not the clock, says when voting ends.
const NEVER = element(TAG.generalizedTime, utf8('99991231235959Z'));
const CRITICAL = element(TAG.boolean, Uint8Array.of(0xff));
const DIGITAL_SIGNATURE = element(TAG.bitString, Uint8Array.of(7, 0x80));
const EXTENSIONS = element(
  TAG.context3,
  sequence(sequence(objectId('2.5.29.15'), CRITICAL, octetString(DIGITAL_SIGNATURE))),
);
// Keeps a serial number positive and of one length, whatever the id starts with.
const SERIAL_PREFIX = Uint8Array.of(1);
const NO_UNUSED_BITS = Uint8Array.of(0);

/** RFC 5280 wants two digits for the years 1950 to 2049, and four for the others. */
function encodeTime(time: string): Uint8Array {
  if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(time)) throw new RangeError(`${time} is no time in whole UTC seconds`);
  const digits = time.replace(/[-:T]/g, '');
  return digits >= '1950' && digits < '2050'
    ? element(TAG.utcTime, utf8(digits.slice(2)))
    : element(TAG.generalizedTime, utf8(digits));
}

/** Checks the outer form only. The suite's key scheme judges what is inside. */
function isPublicKeyInfo(der: Uint8Array): boolean {
  const algorithm = element(TAG.sequence, contentOf(descend(der, 0)));
  return equalBytes(der, sequence(algorithm, element(TAG.bitString, contentOf(descend(der, 1)))));
}

function isWellFormed({ fingerprint, card, digest, publicKey }: CertificateSubject): boolean {
  return (
    /^[0-9a-f]{64}$/.test(fingerprint) &&
    /^[0-9a-f]{32}$/.test(card) &&
    /^[0-9a-f]{64}$/.test(digest) &&
    isPublicKeyInfo(publicKey)
  );
}

function encodeSigned({ fingerprint, card, digest, publicKey }: CertificateSubject, notBefore: string): Uint8Array {
  return sequence(
    VERSION_3,
    element(TAG.integer, SERIAL_PREFIX, fromHex(card)),
    ED25519,
    ISSUER,
    sequence(encodeTime(notBefore), NEVER),
    sequence(namePart(ORGANISATION, fingerprint), namePart(ORGANISATIONAL_UNIT, digest), namePart(COMMON_NAME, card)),
    publicKey,
    EXTENSIONS,
  );
}

function encodeCertificate(signed: Uint8Array, signature: Uint8Array): Uint8Array {
  return sequence(signed, ED25519, element(TAG.bitString, NO_UNUSED_BITS, signature));
}

/** A card's X.509 certificate. `notBefore` is written like 2027-03-01T08:00:00Z. */
export function issueCertificate(subject: CertificateSubject, notBefore: string, registrar: Ed25519Signer): Uint8Array {
  if (!isWellFormed(subject)) throw new RangeError('The subject of the certificate is malformed');
  const signed = encodeSigned(subject, notBefore);
  const certificate = encodeCertificate(signed, registrar.sign(signed));
  if (certificate.length > LARGEST_CERTIFICATE) throw new RangeError('The public key is too large for a certificate');
  return certificate;
}

/**
 * Parses, rebuilds the one allowed encoding and refuses any difference. The caller checks `signature` over `signed`
 * with the registrar's key, in batches.
 */
export function readCertificate(
  der: Uint8Array,
  notBefore: string,
): { subject: CertificateSubject; signed: Uint8Array; signature: Uint8Array } | Refusal {
  if (der.length > LARGEST_CERTIFICATE) return refuse('too-large', 'The certificate is larger than any card has.');
  const name = descend(der, 0, 5);
  const namePartAt = (index: number): string => fromUtf8(contentOf(descend(name, index, 0, 1))) ?? '';
  const subject = {
    fingerprint: namePartAt(0),
    digest: namePartAt(1),
    card: namePartAt(2),
    publicKey: new Uint8Array(descend(der, 0, 6)),
  };
  const signature = new Uint8Array(der.subarray(-ED25519_SIGNATURE_LENGTH));
  if (isWellFormed(subject)) {
    const signed = encodeSigned(subject, notBefore);
    if (equalBytes(der, encodeCertificate(signed, signature))) return { subject, signed, signature };
  }
  return refuse('invalid-card', "The certificate does not have the form of this election's certificates.");
}
