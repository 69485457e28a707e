import type { Backend } from '../crypto/backend.ts';
import { equalBytes } from '../crypto/bytes.ts';
import type { Group } from '../crypto/group.ts';
import { mlDsaVoterKeys } from '../crypto/ml-dsa.ts';
import { rsaVoterKeys } from '../crypto/rsa.ts';
import { ed25519VoterKeys, type VoterKeyScheme } from '../crypto/voter-key.ts';
import { SuiteName } from '../format/schemes.ts';
import { hashedOptions, primeOptions, type OptionCoding } from '../tally/shuffle/option-coding.ts';

/**
 * How votes are cast and counted: ElGamal with return codes and proofs of shuffle, or onions with cast-or-audit and
 * trip wires. The board, the verifier and each service keep their own part of a method in a `ByMethod` table.
 */
export type Method = 'return-codes' | 'trip-wires';
export type ByMethod<Part> = Readonly<Record<Method, Part>>;

/** A suite supplies its parts. Nothing outside this file branches on a suite's name. */
export interface Suite {
  readonly voterKeys: VoterKeyScheme;
  /** Whether a public card may hold these bytes as its key `K`. */
  isCardKey(key: Uint8Array): boolean;
}

export interface CodeSuite extends Suite {
  readonly group: Group;
  readonly options: OptionCoding;
}

type Supplier =
  | { readonly method: 'return-codes'; parts(backend: Backend): CodeSuite }
  | { readonly method: 'trip-wires'; parts(backend: Backend): Suite };

function codeSuite(group: Group, options: (group: Group) => OptionCoding, voterKeys: VoterKeyScheme): CodeSuite {
  const isCardKey = (key: Uint8Array): boolean => !equalBytes(key, group.identity) && group.decode(key)?.length === 1;
  return { group, options: options(group), voterKeys, isCardKey };
}

const SUITES: Record<SuiteName, Supplier> = {
  ristretto255: {
    method: 'return-codes',
    parts: (backend) => codeSuite(backend.group('ristretto255'), hashedOptions, ed25519VoterKeys(backend)),
  },
  'modp-2048': {
    method: 'return-codes',
    parts: (backend) => codeSuite(backend.group('modp-2048'), primeOptions, rsaVoterKeys(2048)),
  },
  'modp-3072': {
    method: 'return-codes',
    parts: (backend) => codeSuite(backend.group('modp-3072'), primeOptions, rsaVoterKeys(3072)),
  },
  'post-quantum': {
    method: 'trip-wires',
    parts: (backend) => ({ voterKeys: mlDsaVoterKeys(backend), isCardKey: (key) => key.length === 0 }),
  },
};

/** Of a definition or a manifest. */
export function methodOf({ suite }: { readonly suite: SuiteName }): Method {
  return SUITES[suite].method;
}

export function suitesWith(method: Method): SuiteName[] {
  return SuiteName.options.filter((suite) => methodOf({ suite }) === method);
}

export function suiteFor(name: SuiteName, backend: Backend): Suite {
  return SUITES[name].parts(backend);
}

export function codeSuiteFor(name: SuiteName, backend: Backend): CodeSuite {
  const supplier = SUITES[name];
  if (supplier.method !== 'return-codes') throw new TypeError(`The suite ${name} has no return codes`);
  return supplier.parts(backend);
}
