import type { Backend } from '../../crypto/backend.ts';
import type { Group } from '../../crypto/group.ts';
import { suiteFor, type Suite } from '../../election/suite.ts';
import type { SuiteName } from '../../format/suites.ts';
import { hashedOptions, primeOptions, type OptionCoding } from './option-coding.ts';

export interface ElGamalSuite extends Suite {
  readonly group: Group;
  readonly options: OptionCoding;
}

const CODINGS = { ristretto255: hashedOptions, 'modp-2048': primeOptions, 'modp-3072': primeOptions };

export function elGamalSuiteFor(name: SuiteName, backend: Backend): ElGamalSuite {
  if (name === 'post-quantum') throw new TypeError(`The suite ${name} has no group`);
  const group = backend.group(name);
  return { ...suiteFor(name, backend), group, options: CODINGS[name](group) };
}
