/** Encryption to a public key or under a shared one, always bound to what the message is for. */
import { platform } from '#platform';
import { at } from '../lists.ts';
import { concat } from './bytes.ts';
import { prf } from './hash.ts';
import type { Item } from './items.ts';
import { portableKem } from './kems.ts';
import type { X25519Key } from './platform.ts';
import type { Random } from './random.ts';

export type { X25519Key };
export const { x25519Key } = platform;

export const X25519_KEY_LENGTH = 32;
const SALT_LENGTH = 32;
const TAG_LENGTH = 16;
/** Every message has a key of its own, so the nonce can be fixed. */
const NONCE = new Uint8Array(12);

function wrap(secret: Uint8Array, header: Uint8Array, purpose: Item, message: Uint8Array): Uint8Array {
  return concat([header, platform.encryptAesGcm(prf(secret, 'seal', header, purpose), NONCE, message)]);
}

function unwrap(
  sealed: Uint8Array,
  headerLength: number,
  purpose: Item,
  secretFor: (header: Uint8Array) => Uint8Array | undefined,
): Uint8Array | undefined {
  const header = sealed.subarray(0, headerLength);
  const secret = header.length === headerLength ? secretFor(header) : undefined;
  return secret && platform.decryptAesGcm(prf(secret, 'seal', header, purpose), NONCE, sealed.subarray(headerLength));
}

export function sealedLength(messageLength: number): number {
  return portableKem('x-wing').ciphertextLength + messageLength + TAG_LENGTH;
}

/** To an authority's X-Wing key. */
export function seal(publicKey: Uint8Array, purpose: Item, message: Uint8Array, random: Random): Uint8Array {
  const kem = portableKem('x-wing');
  const { ciphertext, secret } = at(kem.encapsulate(publicKey, [random(kem.coinsLength)]), 0);
  return wrap(secret, ciphertext, purpose, message);
}

/** `secretKey` is the key's seed. */
export function unseal(secretKey: Uint8Array, purpose: Item, sealed: Uint8Array): Uint8Array | undefined {
  const kem = portableKem('x-wing');
  const expanded = kem.keyPair(secretKey).secretKey;
  return unwrap(sealed, kem.ciphertextLength, purpose, (header) => kem.decapsulate(expanded, [header])[0]);
}

/** To a voter's X25519 reply key. `coins` serve this message alone. Undefined if the key is of small order. */
export function sealReply(
  replyKey: Uint8Array,
  purpose: Item,
  message: Uint8Array,
  coins: Uint8Array,
): Uint8Array | undefined {
  const ephemeral = x25519Key(coins);
  const secret = ephemeral.agree(replyKey);
  return secret && wrap(secret, ephemeral.publicKey, purpose, message);
}

export function unsealReply(replyKey: X25519Key, purpose: Item, sealed: Uint8Array): Uint8Array | undefined {
  return unwrap(sealed, X25519_KEY_LENGTH, purpose, (header) => replyKey.agree(header));
}

/** For data at rest, under a 32-byte key. */
export function lockUnder(key: Uint8Array, purpose: Item, message: Uint8Array, random: Random): Uint8Array {
  return wrap(key, random(SALT_LENGTH), purpose, message);
}

export function unlockUnder(key: Uint8Array, purpose: Item, locked: Uint8Array): Uint8Array | undefined {
  return unwrap(locked, SALT_LENGTH, purpose, () => key);
}
