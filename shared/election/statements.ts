import { fromBase64Url } from '../crypto/bytes.ts';
import { labelled } from '../crypto/hash.ts';
import type { Authority } from './manifest.ts';

export function ed25519KeyOf(authority: Authority): Uint8Array {
  return fromBase64Url(authority.keys.ed25519);
}

/** By the voter's key. */
export function loginMessage(fingerprint: string, card: string, challenge: string): Uint8Array {
  return labelled('login', fingerprint, card, challenge);
}
