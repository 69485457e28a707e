import type { Backend } from '../crypto/backend.ts';
import { equalBytes } from '../crypto/bytes.ts';
import type { Group } from '../crypto/group.ts';
import { mlDsaVoterKeys } from '../crypto/ml-dsa.ts';
import { rsaVoterKeys } from '../crypto/rsa.ts';
import { ed25519VoterKeys, type VoterKeyScheme } from '../crypto/voter-key.ts';
import type { SuiteName } from '../format/suites.ts';

/** The mathematics that every scheme needs for its cards. */
export interface Suite {
  readonly voterKeys: VoterKeyScheme;
  /** Whether a public card may hold these bytes as its key `K`. */
  isCardKey(key: Uint8Array): boolean;
}

function overGroup(group: Group, voterKeys: VoterKeyScheme): Suite {
  return { voterKeys, isCardKey: (key) => !equalBytes(key, group.identity) && group.decode(key)?.length === 1 };
}

const SUITES: Record<SuiteName, (backend: Backend) => Suite> = {
  ristretto255: (backend) => overGroup(backend.group('ristretto255'), ed25519VoterKeys(backend)),
  'modp-2048': (backend) => overGroup(backend.group('modp-2048'), rsaVoterKeys(2048)),
  'modp-3072': (backend) => overGroup(backend.group('modp-3072'), rsaVoterKeys(3072)),
  'post-quantum': (backend) => ({ voterKeys: mlDsaVoterKeys(backend), isCardKey: (key) => key.length === 0 }),
};

export const suiteFor = (name: SuiteName, backend: Backend): Suite => SUITES[name](backend);
