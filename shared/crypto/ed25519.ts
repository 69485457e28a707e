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

/**
 * The one rule for every back end: canonical `A`, `R` and `S`, an `A` that is not of small order, and the cofactored
 * equation. If parties disagreed on one signature, its voter could stall the count.
 */
export function verifyEd25519({ publicKey, message, signature }: SignatureCheck): boolean {
  if (publicKey.length !== ED25519_KEY_LENGTH || signature.length !== ED25519_SIGNATURE_LENGTH) return false;
  if (!isPlainKey(publicKey)) return false;
  // What passes the cofactorless equation passes the cofactored one, but not the other way round.
  return (
    platform.quickVerifyEd25519(publicKey, message, signature) ||
    ed25519.verify(signature, message, publicKey, { zip215: false })
  );
}
