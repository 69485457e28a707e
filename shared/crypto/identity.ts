/** An authority's long-term keys: Ed25519 and ML-DSA-65 to sign, X-Wing to receive sealed messages. */
import { portableBackend, type Backend } from './backend.ts';
import { fromBase64Url, toBase64Url } from './bytes.ts';
import { ed25519Signer, verifyEd25519, type Ed25519Signer } from './ed25519.ts';
import { hashHex, prf } from './hash.ts';
import type { Random } from './random.ts';

/** Each in base64url. */
type PublicKeys = Record<'ed25519' | 'mldsa65' | 'xwing', string>;
type DualSignature = Record<'ed25519' | 'mldsa65', string>;

export interface Identity {
  readonly keys: PublicKeys;
  readonly ed25519: Ed25519Signer;
  /** Of `ed25519`, for a worker that signs. */
  readonly signingSeed: Uint8Array;
  readonly xwingSecret: Uint8Array;
  signBoth(message: Uint8Array, random: Random): DualSignature;
  /** A further secret of this authority, the same for the same purpose. */
  derive(...purpose: string[]): Uint8Array;
}

/** Everything derives from one 32-byte seed, which is all that a key file holds. */
export function identityFromSeed(seed: Uint8Array, backend: Backend = portableBackend): Identity {
  const derive = (...purpose: string[]): Uint8Array => prf(seed, 'private', ...purpose);
  const signingSeed = derive('ed25519');
  const ed25519 = ed25519Signer(signingSeed);
  const [mlDsaSeed, xwingSecret] = [derive('mldsa65'), derive('xwing')];
  return {
    keys: {
      ed25519: toBase64Url(ed25519.publicKey),
      mldsa65: toBase64Url(backend.mlDsa.publicKey(mlDsaSeed)),
      xwing: toBase64Url(backend.kem('x-wing').keyPair(xwingSecret).publicKey),
    },
    ed25519,
    signingSeed,
    xwingSecret,
    derive,
    signBoth: (message, random) => ({
      ed25519: toBase64Url(ed25519.sign(message)),
      mldsa65: toBase64Url(backend.mlDsa.sign(mlDsaSeed, message, random(32))),
    }),
  };
}

export function verifyBoth(
  keys: PublicKeys,
  message: Uint8Array,
  signature: DualSignature,
  { mlDsa }: Backend = portableBackend,
): boolean {
  return (
    verifyEd25519({ publicKey: fromBase64Url(keys.ed25519), message, signature: fromBase64Url(signature.ed25519) }) &&
    mlDsa.verify({ publicKey: fromBase64Url(keys.mldsa65), message, signature: fromBase64Url(signature.mldsa65) })
  );
}

/** What operators compare, and what trust lists hold. */
export function authorityFingerprint(keys: PublicKeys): string {
  return hashHex('authority', [keys.ed25519, keys.mldsa65, keys.xwing].map(fromBase64Url));
}
