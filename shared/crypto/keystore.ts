import { cbc } from '@noble/ciphers/aes.js';
import asn1, { type Asn1Node } from 'node-forge/lib/asn1.js';
import { platform } from '#platform';
import { refuse, type Refusal } from '../refusal.ts';
import { attempt } from './attempt.ts';
import { concat, equalBytes, fromHex, toHex, utf8 } from './bytes.ts';
import { contentOf, element, objectId, octetString, sequence, smallInteger, TAG } from './der.ts';
import type { Random } from './random.ts';

export interface KeystoreContents {
  /** A PKCS#8 PrivateKeyInfo of any kind of key, without attributes, in DER. */
  privateKey: Uint8Array;
  certificate: Uint8Array;
  /** The card's secret `k`, or empty. */
  exponent: Uint8Array;
  /** The election's fingerprint: 64 hexadecimal digits. */
  fingerprint: string;
}

export const LARGEST_KEYSTORE = 32_768;

const DEEPEST_NESTING = 16;
const SALT_LENGTH = 16;
const IV_LENGTH = 16;
const FINGERPRINT_LENGTH = 32;
const SHA256_BLOCK = 64;
// The password is a 256-bit key, which stretching cannot improve. A file that asks for another count is refused.
const ROUNDS = 1;
const CARD_SECRETS_VERSION = 1;

const NULL = element(TAG.null);
const DATA = objectId('1.2.840.113549.1.7.1');
const SHROUDED_KEY_BAG = objectId('1.2.840.113549.1.12.10.1.2');
const CERTIFICATE_BAG = objectId('1.2.840.113549.1.12.10.1.3');
const X509_CERTIFICATE = objectId('1.2.840.113549.1.9.22.1');
const PBES2 = objectId('1.2.840.113549.1.5.13');
const PBKDF2 = objectId('1.2.840.113549.1.5.12');
const HMAC_SHA256 = sequence(objectId('1.2.840.113549.2.9'), NULL);
const AES_256_CBC = objectId('2.16.840.1.101.3.4.1.42');
const SHA256 = sequence(objectId('2.16.840.1.101.3.4.2.1'), NULL);
// The UUID 7289f8f4-ae85-4764-b50d-bea36fcac27c, which needs no registration (ITU-T X.667).
const CARD_SECRETS = objectId('2.25.152248385612364555979569966670945108604');

const explicit = (content: Uint8Array): Uint8Array => element(TAG.context0, content);
const attribute = (type: Uint8Array, value: Uint8Array): Uint8Array => sequence(type, element(TAG.set, value));
const dataContent = (content: Uint8Array): Uint8Array => sequence(DATA, explicit(octetString(content)));

// The same local key id on both bags tells other programs that key and certificate belong together.
const PAIRED = element(TAG.set, attribute(objectId('1.2.840.113549.1.9.21'), octetString(Uint8Array.of(1))));

/** Attributes of a bag travel in the clear. Those of the key are encrypted with it, so the secrets go there. */
function encodeKey({ privateKey, exponent, fingerprint }: KeystoreContents): Uint8Array {
  const secrets = sequence(
    smallInteger(CARD_SECRETS_VERSION),
    octetString(fromHex(fingerprint)),
    octetString(exponent),
  );
  return sequence(contentOf(privateKey), element(TAG.context0, attribute(CARD_SECRETS, secrets)));
}

interface Bags {
  readonly certificate: Uint8Array;
  readonly salt: Uint8Array;
  readonly iv: Uint8Array;
  readonly encryptedKey: Uint8Array;
}

/** The AuthenticatedSafe of RFC 7292: the bytes that the MAC covers. */
function encodeSafe({ certificate, salt, iv, encryptedKey }: Bags): Uint8Array {
  const derivation = sequence(PBKDF2, sequence(octetString(salt), smallInteger(ROUNDS), HMAC_SHA256));
  const scheme = sequence(PBES2, sequence(derivation, sequence(AES_256_CBC, octetString(iv))));
  const keyBag = sequence(SHROUDED_KEY_BAG, explicit(sequence(scheme, octetString(encryptedKey))), PAIRED);
  const certificateValue = sequence(X509_CERTIFICATE, explicit(octetString(certificate)));
  return sequence(dataContent(sequence(sequence(CERTIFICATE_BAG, explicit(certificateValue), PAIRED), keyBag)));
}

/** DER leaves out the MAC's round count, since one is its default. */
function encodeKeystore(safe: Uint8Array, mac: Uint8Array, macSalt: Uint8Array): Uint8Array {
  return sequence(
    smallInteger(3),
    dataContent(safe),
    sequence(sequence(SHA256, octetString(mac)), octetString(macSalt)),
  );
}

function repeatToWholeBlocks(bytes: Uint8Array): Uint8Array {
  const filled = new Uint8Array(Math.ceil(bytes.length / SHA256_BLOCK) * SHA256_BLOCK);
  return filled.map((_, index) => bytes[index % bytes.length] ?? 0);
}

/** The key comes from RFC 7292, appendix B.2, which for one round and one block of output is a single hash. */
function macOf(safe: Uint8Array, password: string, salt: Uint8Array): Uint8Array {
  const purpose = Uint8Array.of(3);
  const wide = Uint8Array.from([...utf8(password), 0].flatMap((byte) => [0, byte]));
  return platform.hmacSha256(platform.sha256(concat([purpose, salt, wide].map(repeatToWholeBlocks))), safe);
}

function cipherFor(password: string, salt: Uint8Array, iv: Uint8Array): ReturnType<typeof cbc> {
  return cbc(platform.pbkdf2Sha256(utf8(password), salt, ROUNDS), iv);
}

/** A PKCS#12 file. The password must be printable ASCII, and as strong as a key: it is not stretched. */
export function createKeystore(contents: KeystoreContents, password: string, random: Random): Uint8Array {
  if (!/^[ -~]+$/.test(password)) throw new RangeError('The password of a keystore must be printable ASCII');
  if (!/^[0-9a-f]{64}$/.test(contents.fingerprint)) throw new RangeError('The fingerprint is malformed');
  const [salt, iv, macSalt] = [random(SALT_LENGTH), random(IV_LENGTH), random(SALT_LENGTH)];
  const encryptedKey = cipherFor(password, salt, iv).encrypt(encodeKey(contents));
  const safe = encodeSafe({ certificate: contents.certificate, salt, iv, encryptedKey });
  const keystore = encodeKeystore(safe, macOf(safe, password, macSalt), macSalt);
  if (keystore.length > LARGEST_KEYSTORE) throw new RangeError('The contents are too large for a keystore');
  return keystore;
}

function parse(der: Uint8Array): Asn1Node | undefined {
  // A keystore is short enough to be passed as arguments.
  const binary = Reflect.apply(String.fromCharCode, undefined, der) as string;
  return attempt(() => asn1.fromDer(binary, { decodeBitStrings: false, maxDepth: DEEPEST_NESTING }));
}

function nodeAt(root: Asn1Node | undefined, ...path: number[]): Asn1Node | undefined {
  return path.reduce((node, index) => (typeof node?.value === 'object' ? node.value[index] : undefined), root);
}

function fromBinary(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Empty where there is no such value. Each reader below encodes what it found again, and refuses any difference. */
function bytesAt(root: Asn1Node | undefined, ...path: number[]): Uint8Array {
  const value = nodeAt(root, ...path)?.value;
  return fromBinary(typeof value === 'string' ? value : '');
}

function readBags(safe: Uint8Array): Bags | undefined {
  const bags = parse(bytesAt(parse(safe), 0, 1, 0));
  const shroudedKey = nodeAt(bags, 1, 1, 0);
  const found = {
    certificate: bytesAt(bags, 0, 1, 0, 1, 0),
    salt: bytesAt(shroudedKey, 0, 1, 0, 1, 0),
    iv: bytesAt(shroudedKey, 0, 1, 1, 1),
    encryptedKey: bytesAt(shroudedKey, 1),
  };
  return found.salt.length === SALT_LENGTH && equalBytes(safe, encodeSafe(found)) ? found : undefined;
}

function readContents({ certificate, salt, iv, encryptedKey }: Bags, password: string): KeystoreContents | undefined {
  const der = attempt(() => cipherFor(password, salt, iv).decrypt(encryptedKey));
  const key = der && parse(der);
  if (!der || typeof key?.value !== 'object') return undefined;
  const secrets = nodeAt(key, 3, 0, 1, 0);
  const fingerprint = bytesAt(secrets, 1);
  const contents = {
    privateKey: sequence(...key.value.slice(0, 3).map((part) => fromBinary(asn1.toDer(part).getBytes()))),
    certificate,
    exponent: bytesAt(secrets, 2),
    fingerprint: toHex(fingerprint),
  };
  return fingerprint.length === FINGERPRINT_LENGTH && equalBytes(der, encodeKey(contents)) ? contents : undefined;
}

/** Takes only what `createKeystore` writes. Nothing under the MAC is parsed or decrypted until the MAC has passed. */
export function openKeystore(keystore: Uint8Array, password: string): KeystoreContents | Refusal {
  if (keystore.length > LARGEST_KEYSTORE) return refuse('too-large', 'The keystore is larger than any card has.');
  const file = parse(keystore);
  const [safe, mac, macSalt] = [bytesAt(file, 1, 1, 0), bytesAt(file, 2, 0, 1), bytesAt(file, 2, 1)];
  if (macSalt.length !== SALT_LENGTH || !equalBytes(keystore, encodeKeystore(safe, mac, macSalt))) {
    return refuse('invalid-card', 'The keystore is not a PKCS#12 file with a SHA-256 MAC.');
  }
  if (!equalBytes(mac, macOf(safe, password, macSalt))) {
    return refuse('invalid-card', 'The keystore has been changed, or belongs to another start code.');
  }
  const bags = readBags(safe);
  return (bags && readContents(bags, password)) ?? refuse('invalid-card', 'The keystore does not hold a card.');
}
