import { concat, equalBytes, fromHex } from './bytes.ts';
import { ed25519Signer, type SignatureCheck } from './ed25519.ts';
import type { Random } from './random.ts';

export interface VoterKeyPair {
  /** A PKCS#8 PrivateKeyInfo without attributes, in DER. */
  readonly privateKey: Uint8Array;
  /** An X.509 SubjectPublicKeyInfo, in DER. */
  readonly publicKey: Uint8Array;
}

/** The kind of signing key in a suite's keystores. Keys have the forms of `VoterKeyPair`. */
export interface VoterKeyScheme {
  generate(random: Random): VoterKeyPair;
  sign(privateKey: Uint8Array, message: Uint8Array, random: Random): Uint8Array;
  /** One verdict for each check. A key of another kind fails. */
  verify(checks: readonly SignatureCheck[], random: Random): boolean[];
}

// RFC 8410: these DER prefixes are followed by the 32 bytes of the key.
const PRIVATE_KEY_PREFIX = fromHex('302e020100300506032b657004220420');
const PUBLIC_KEY_PREFIX = fromHex('302a300506032b6570032100');

/** Empty if the prefix is not there. */
export function after(prefix: Uint8Array, der: Uint8Array): Uint8Array {
  return equalBytes(der.subarray(0, prefix.length), prefix) ? der.subarray(prefix.length) : new Uint8Array();
}

export function ed25519VoterKeys(backend: {
  verifyEd25519(checks: readonly SignatureCheck[], random: Random): boolean[];
}): VoterKeyScheme {
  return {
    generate(random) {
      const seed = random(32);
      return {
        privateKey: concat([PRIVATE_KEY_PREFIX, seed]),
        publicKey: concat([PUBLIC_KEY_PREFIX, ed25519Signer(seed).publicKey]),
      };
    },
    sign: (privateKey, message) => ed25519Signer(after(PRIVATE_KEY_PREFIX, privateKey)).sign(message),
    verify: (checks, random) =>
      backend.verifyEd25519(
        checks.map((check) => ({ ...check, publicKey: after(PUBLIC_KEY_PREFIX, check.publicKey) })),
        random,
      ),
  };
}
