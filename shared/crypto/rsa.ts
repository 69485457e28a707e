/** RSA-PSS (RFC 8017) with SHA-256, MGF1 and a salt of 32 bytes. The padding is here, so that one rule holds everywhere. */
import { platform } from '#platform';
import { at, range } from '../lists.ts';
import { concat, equalBytes, fromBigEndian, fromHex, toBigEndian } from './bytes.ts';
import { contentOf, descend, element, octetString, sequence, smallInteger, TAG } from './der.ts';
import type { SignatureCheck } from './ed25519.ts';
import type { RsaPrivateKey } from './platform.ts';
import { bitLength } from './scalars.ts';
import type { VoterKeyScheme } from './voter-key.ts';

export const RSA_PUBLIC_EXPONENT = 65_537n;
const HASH_LENGTH = 32;
const SALT_LENGTH = 32;
const TRAILER = 0xbc;
/** The AlgorithmIdentifier rsaEncryption, with its NULL parameter. */
const RSA_ENCRYPTION = fromHex('300d06092a864886f70d0101010500');
/** The integers of an RSAPrivateKey, after its version. */
const PRIVATE_PARTS = ['n', 'e', 'd', 'p', 'q', 'dp', 'dq', 'qi'] as const;

const integer = (value: bigint): Uint8Array => element(TAG.integer, toBigEndian(value, (bitLength(value) >> 3) + 1));
const integerAt = (der: Uint8Array, index: number): bigint => fromBigEndian(contentOf(descend(der, index)));

function encodePublicKey(modulus: bigint): Uint8Array {
  const key = sequence(integer(modulus), integer(RSA_PUBLIC_EXPONENT));
  return sequence(RSA_ENCRYPTION, element(TAG.bitString, Uint8Array.of(0), key));
}

/** The modulus, if the key has the right size and exponent, and its one DER spelling. */
function decodePublicKey(der: Uint8Array, bits: number): bigint | undefined {
  const modulus = integerAt(contentOf(descend(der, 1)).subarray(1), 0);
  const fits = bitLength(modulus) === bits && modulus % 2n === 1n;
  return fits && equalBytes(der, encodePublicKey(modulus)) ? modulus : undefined;
}

function encodePrivateKey(key: RsaPrivateKey): Uint8Array {
  const parts = PRIVATE_PARTS.map((name) => integer(key[name]));
  return sequence(smallInteger(0), RSA_ENCRYPTION, octetString(sequence(smallInteger(0), ...parts)));
}

function decodePrivateKey(der: Uint8Array, bits: number): RsaPrivateKey {
  const parts = contentOf(descend(der, 2));
  const entries = PRIVATE_PARTS.map((name, index) => [name, integerAt(parts, index + 1)]);
  const key = Object.fromEntries(entries) as RsaPrivateKey;
  if (bitLength(key.n) !== bits || key.e !== RSA_PUBLIC_EXPONENT || !equalBytes(der, encodePrivateKey(key))) {
    throw new RangeError(`This is no private RSA key of ${bits} bits`);
  }
  return key;
}

/** XORs MGF1's output onto the block, and clears the top bit so that it stays below the modulus. */
function masked(block: Uint8Array, seed: Uint8Array): Uint8Array {
  const counters = range(Math.ceil(block.length / HASH_LENGTH));
  const mask = concat(counters.map((counter) => platform.sha256(concat([seed, Uint8Array.of(0, 0, 0, counter)]))));
  return block.map((byte, index) => (byte ^ at(mask, index)) & (index === 0 ? 0x7f : 0xff));
}

function pad(message: Uint8Array, salt: Uint8Array, length: number): Uint8Array {
  const digest = platform.sha256(concat([new Uint8Array(8), platform.sha256(message), salt]));
  const block = concat([new Uint8Array(length - HASH_LENGTH - SALT_LENGTH - 2), Uint8Array.of(1), salt]);
  return concat([masked(block, digest), digest, Uint8Array.of(TRAILER)]);
}

function isValid({ publicKey, message, signature }: SignatureCheck, bits: number): boolean {
  const length = bits / 8;
  const modulus = decodePublicKey(publicKey, bits);
  const value = fromBigEndian(signature);
  if (modulus === undefined || signature.length !== length || value >= modulus) return false;
  // Only the salt is read. Padding the message with it again checks every other bit.
  const padded = toBigEndian(platform.modPow(value, RSA_PUBLIC_EXPONENT, modulus), length);
  const block = masked(padded.subarray(0, -HASH_LENGTH - 1), padded.subarray(-HASH_LENGTH - 1, -1));
  return equalBytes(padded, pad(message, block.subarray(-SALT_LENGTH), length));
}

/** Keys are generated only in Node, by OpenSSL, from its own randomness: a seed does not fix them. */
export function rsaVoterKeys(bits: 2048 | 3072): VoterKeyScheme {
  return {
    generate() {
      const privateKey = platform.generateRsaKey(bits, Number(RSA_PUBLIC_EXPONENT));
      return { privateKey, publicKey: encodePublicKey(decodePrivateKey(privateKey, bits).n) };
    },
    sign(privateKey, message, random) {
      const key = decodePrivateKey(privateKey, bits);
      const padded = fromBigEndian(pad(message, random(SALT_LENGTH), bits / 8));
      const signature = platform.rsaPrivatePower(key, padded);
      // A signature that is wrong modulo one prime alone would reveal the other.
      if (platform.modPow(signature, key.e, key.n) !== padded) throw new Error('The RSA key is damaged');
      return toBigEndian(signature, bits / 8);
    },
    verify: (checks) => checks.map((check) => isValid(check, bits)),
  };
}
