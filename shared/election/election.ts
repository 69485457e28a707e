import * as z from 'zod';
import type { Backend } from '../crypto/backend.ts';
import { fromBase64Url, fromHex, split } from '../crypto/bytes.ts';
import { hashHex } from '../crypto/hash.ts';
import { base64, Digest } from '../schema.ts';
import { layoutOf, type Layout } from './layout.ts';
import { Manifest, manifestHash } from './manifest.ts';
import { codeSuiteFor, suiteFor, type CodeSuite, type Suite } from './suite.ts';

export const PublicKeysOfElection = z.strictObject({
  /** One encoded key `h_s` for each element. With onions, the layers' keys. */
  keys: base64(),
  /** One encoded key `u_i` for each slot. With onions, none. */
  codesKeys: base64(),
});
export type PublicKeysOfElection = z.infer<typeof PublicKeysOfElection>;

/** All that the fingerprint covers: enough to make or check a ballot. */
export const ElectionSetup = z.strictObject({
  manifest: Manifest,
  /** The hash of the ceremony's commitments. With onions, of those to the trip wires. */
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

/** One whose suite has return codes. */
export interface CodeElection extends Election {
  readonly suite: CodeSuite;
  readonly layout: Layout;
  readonly keys: readonly Uint8Array[];
  readonly codesKeys: readonly Uint8Array[];
  /** The encoded element `P_o` of an option. */
  option(number: number): Uint8Array;
}

/** As much as any suite has: enough to check cards and voters' signatures. */
export function commonElectionOf(setup: ElectionSetup, backend: Backend): Election {
  const { manifest } = setup;
  return { setup, manifest, fingerprint: fingerprintOf(setup), backend, suite: suiteFor(manifest.suite, backend) };
}

/** The set-up must come from a folded board, or match a fingerprint that the caller trusts. */
export function codeElectionOf(setup: ElectionSetup, backend: Backend): CodeElection {
  const suite = codeSuiteFor(setup.manifest.suite, backend);
  const fingerprint = fingerprintOf(setup);
  const elements = (encoded: string): Uint8Array[] => split(fromBase64Url(encoded), suite.group.elementLength);
  const options: Uint8Array[] = [];
  return {
    setup,
    manifest: setup.manifest,
    fingerprint,
    backend,
    suite,
    layout: layoutOf(setup.manifest, suite),
    keys: elements(setup.keys),
    codesKeys: elements(setup.codesKeys),
    option: (number) => (options[number] ??= suite.options.element(fingerprint, number)),
  };
}

/** For code that runs only in such an election, and only once it has its keys. */
export function asCodeElection(election: Election | undefined): CodeElection {
  if (!election || !('layout' in election)) throw new TypeError('Missing the keys of an election with return codes');
  return election as CodeElection;
}

/** A fingerprint or tracker in groups of four, for people to compare. */
export function inGroupsOfFour(text: string): string {
  return text.replace(/(.{4})(?=.)/g, '$1 ');
}
