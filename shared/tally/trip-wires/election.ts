/** An election whose ballots are onions: its layers' keys, and the route of each list through them. */
import type { Backend } from '../../crypto/backend.ts';
import { concat, fromBase64Url, split, toBase64Url } from '../../crypto/bytes.ts';
import { hashHex } from '../../crypto/hash.ts';
import type { Kem } from '../../crypto/kem.ts';
import { contestsOfStyle } from '../../election/definition.ts';
import { commonElectionOf, type Election, type ElectionSetup } from '../../election/election.ts';
import { auditorsOf, manifestHash, mixersOf, type Manifest } from '../../election/manifest.ts';
import { AuditorKeys, GuardianKey } from '../../format/keys.ts';
import { present } from '../../lists.ts';
import { plaintextLength } from './onion/plaintext.ts';
import type { OnionRoute } from './onion/route.ts';

export interface LayerKeys {
  readonly guardians: ReadonlyMap<string, GuardianKey>;
  readonly auditors: ReadonlyMap<string, AuditorKeys>;
}

export interface OnionElection extends Election {
  readonly kem: Kem;
  /** Of a card, or of a list. */
  routeOf(place: { readonly style: string; readonly unit: string | null }): OnionRoute;
}

export function kemOf(manifest: Manifest, backend: Backend): Kem {
  return backend.kem(present(manifest.kem, 'a KEM'));
}

/** Every guardian's and auditor's keys must be there. */
export function onionSetupOf(manifest: Manifest, posted: LayerKeys): ElectionSetup {
  const auditors = auditorsOf(manifest.authorities).map(({ id }) => present(posted.auditors.get(id), `keys of ${id}`));
  const stageKeys = mixersOf(manifest.authorities).map(
    ({ id }) => present(posted.auditors.get(id) ?? posted.guardians.get(id), `key of ${id}`).key,
  );
  const keys = [...stageKeys, ...auditors.map(({ repetitionKey }) => repetitionKey)];
  const commitments = auditors.map(({ tripWires }) => tripWires);
  return {
    manifest,
    ceremony: hashHex('onion-ceremony', manifestHash(manifest), commitments),
    keys: toBase64Url(concat(keys.map((key) => fromBase64Url(key)))),
    codesKeys: '',
  };
}

/** The set-up must come from a folded board, or match a fingerprint that the caller trusts. */
export function onionElectionOf(setup: ElectionSetup, backend: Backend): OnionElection {
  const { manifest } = setup;
  const [common, kem] = [commonElectionOf(setup, backend), kemOf(manifest, backend)];
  const stageKeys = split(fromBase64Url(setup.keys), kem.publicKeyLength);
  const repetitionKeys = stageKeys.splice(mixersOf(manifest.authorities).length);
  const lengths = new Map(manifest.styles.map(({ id }) => [id, plaintextLength(contestsOfStyle(manifest, id))]));
  return {
    ...common,
    kem,
    routeOf: ({ style, unit }) => ({
      kem: kem.name,
      fingerprint: common.fingerprint,
      style,
      unit: manifest.reportByUnit ? unit : null,
      plaintextLength: present(lengths.get(style), `style ${style}`),
      stageKeys,
      repetitionKeys,
    }),
  };
}

/** For code that runs only in such an election, and only once it has its keys. */
export function asOnionElection(election: Election | undefined): OnionElection {
  if (!election || !('routeOf' in election)) throw new TypeError('Missing the keys of an election with onions');
  return election as OnionElection;
}
