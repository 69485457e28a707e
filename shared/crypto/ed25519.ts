import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { platform } from '#platform';
import { fromLittleEndian, toHex } from './bytes.ts';

export type { Ed25519Signer } from './platform.ts';
export const { ed25519Signer } = platform;

export const ED25519_KEY_LENGTH = 32;
export const ED25519_SIGNATURE_LENGTH = 64;

export interface SignatureCheck {
  readonly publicKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

const FIELD_PRIME = ed25519.Point.Fp.ORDER;

/** OpenSSL tolerates keys of small order and keys with a second spelling; the rule does not. */
function isPlainKey(publicKey: Uint8Array): boolean {
  const y = BigInt.asUintN(255, fromLittleEndian(publicKey));
  return y > 1n && y < FIELD_PRIME - 1n && !ED25519_TORSION_SUBGROUP.includes(toHex(publicKey));
}

export const isWellFormed = ({ publicKey, signature }: SignatureCheck): boolean =>
  publicKey.length === ED25519_KEY_LENGTH && signature.length === ED25519_SIGNATURE_LENGTH && isPlainKey(publicKey);

/** What passes the platform's cofactorless equation passes the cofactored one, but not the other way round. */
export const passesQuickly = (check: SignatureCheck): boolean =>
  isWellFormed(check) && platform.quickVerifyEd25519(check.publicKey, check.message, check.signature);

/**
 * The one rule for every back end: canonical `A`, `R` and `S`, an `A` that is not of small order, and the cofactored
 * equation. If parties disagreed on one signature, its voter could stall the count.
 */
export function verifyEd25519(check: SignatureCheck): boolean {
  const { publicKey, message, signature } = check;
  return (
    passesQuickly(check) || (isWellFormed(check) && ed25519.verify(signature, message, publicKey, { zip215: false }))
  );
}
