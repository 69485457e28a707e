/** An election whose votes are ElGamal ciphertexts. */
import type { Backend } from '../../crypto/backend.ts';
import { fromBase64Url, split } from '../../crypto/bytes.ts';
import { fingerprintOf, type Election, type ElectionSetup } from '../../election/election.ts';
import { layoutOf, type Layout } from './layout.ts';
import { elGamalSuiteFor, type ElGamalSuite } from './suite.ts';

export interface ElGamalElection extends Election {
  readonly suite: ElGamalSuite;
  readonly layout: Layout;
  readonly keys: readonly Uint8Array[];
  readonly codesKeys: readonly Uint8Array[];
  /** The encoded element `P_o` of an option. */
  option(number: number): Uint8Array;
}

/** The set-up must come from a folded board, or match a fingerprint that the caller trusts. */
export function elGamalElectionOf(setup: ElectionSetup, backend: Backend): ElGamalElection {
  const suite = elGamalSuiteFor(setup.manifest.suite, backend);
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
export function asElGamalElection(election: Election | undefined): ElGamalElection {
  if (!election || !('layout' in election)) throw new TypeError('Missing the keys of an ElGamal election');
  return election as ElGamalElection;
}
