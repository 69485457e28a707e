import * as z from 'zod';
import type { Backend } from '../crypto/backend.ts';
import { fromBase64Url, fromHex } from '../crypto/bytes.ts';
import { hashHex } from '../crypto/hash.ts';
import { PublicKeysOfElection } from '../format/keys.ts';
import { Digest } from '../schema.ts';
import { Manifest, manifestHash } from './manifest.ts';
import { suiteFor, type Suite } from './suite.ts';

/** All that the fingerprint covers: enough to make or check a ballot. */
export const ElectionSetup = z.strictObject({
  manifest: Manifest,
  /** The hash of what the parties committed to while they made the keys. */
  ceremony: Digest,
  ...PublicKeysOfElection.shape,
});
export type ElectionSetup = z.infer<typeof ElectionSetup>;

export function fingerprintOf({ manifest, ceremony, keys, codesKeys }: ElectionSetup): string {
  return hashHex('election', manifestHash(manifest), fromHex(ceremony), fromBase64Url(keys), fromBase64Url(codesKeys));
}

/** An election after its key ceremony, with everything that follows from its set-up. */
export interface Election {
  readonly setup: ElectionSetup;
  readonly manifest: Manifest;
  readonly fingerprint: string;
  readonly backend: Backend;
  readonly suite: Suite;
}

/** As much as any suite has: enough to check cards and voters' signatures. */
export function commonElectionOf(setup: ElectionSetup, backend: Backend): Election {
  const { manifest } = setup;
  return { setup, manifest, fingerprint: fingerprintOf(setup), backend, suite: suiteFor(manifest.suite, backend) };
}

/** A fingerprint or tracker in groups of four, for people to compare. */
export function inGroupsOfFour(text: string): string {
  return text.replace(/(.{4})(?=.)/g, '$1 ');
}
