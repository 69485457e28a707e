/** The authorities and manifests of elections in tests. */
import { backend } from '@tabella/native/backend';
import { contentHash } from '../crypto/hash.ts';
import { identityFromSeed } from '../crypto/identity.ts';
import { seededRandom } from '../crypto/random.ts';
import { placeAuthorities, proposedQuorum, weightSettings } from '../drafts/new-manifest.ts';
import { completeDefinition } from '../election/definition-file.ts';
import { auditorId, guardianId, Manifest } from '../election/manifest.ts';
import { castingOf } from '../format/schemes.ts';
import { range } from '../lists.ts';
import { accepted } from '../refusal.ts';

export const TIMES = { created: '2027-03-01T07:00:00Z', opens: '2027-03-01T08:00:00Z', closes: '2027-03-08T18:00:00Z' };

const identities = new Map();

/** The same keys for the same id, in every test. */
export function party(id) {
  if (!identities.has(id)) identities.set(id, identityFromSeed(seededRandom('identity', id)(32), backend));
  const identity = identities.get(id);
  return { id, identity, signer: identity.ed25519 };
}

export const candidates = (...ids) => ids.map((id) => ({ id, name: `Candidate ${id.toUpperCase()}` }));

export const QUESTION = { id: 'question', kind: 'referendum', title: 'Build the bridge?' };
export const COUNCIL = {
  id: 'council',
  kind: 'choose',
  title: 'Council',
  seats: 2,
  candidates: candidates('a', 'b', 'c'),
};

export const answer = (given) => ({ kind: 'referendum', answer: given });
export const picks = (...ids) => ({ kind: 'choose', candidates: ids });

/** `definition` is as in a definition file. `overrides` replaces parts of the manifest, and `weights` are the roll's. */
export function manifestFor({
  definition = {},
  guardians = 4,
  auditors = 0,
  overrides = {},
  version = 2,
  guardiansVisit = false,
  weights = [],
} = {}) {
  const authority = (id) => ({ name: id, keys: party(id).identity.keys });
  const { exactTotals, weightClasses, ...given } = accepted(
    completeDefinition({ title: 'Test election', contests: [QUESTION, COUNCIL], minimumListSize: 1, ...definition }),
  );
  const common = {
    id: 'test',
    createdAt: TIMES.created,
    closesAt: TIMES.closes,
    quorum: auditors > 0 ? guardians : proposedQuorum(given, guardians),
    ...given,
    version,
    authorities: {
      server: authority('server'),
      registrar: authority('registrar'),
      guardians: range(guardians, 1).map((number) => authority(guardianId(number))),
      ...(auditors > 0 && { auditors: range(auditors, 1).map((number) => authority(auditorId(number))) }),
    },
    oneMachine: false,
    sample: false,
    clientRelease: contentHash(new Uint8Array()),
  };
  // Few trip wires keep a test quick.
  const added = {
    twoOfficials: false,
    keepStruckOff: true,
    delivery: 'email',
    ...weightSettings({ exactTotals, weightClasses }, weights),
    casting: castingOf({ ...given, ...overrides }),
    ...(given.casting === 'link' && { voteAgain: true }),
    ...(given.tripWires && { tripWiresPerBallot: 0 }),
  };
  const manifest = { ...(version > 1 && added), ...common, ...overrides };
  const placed = version > 1 && placeAuthorities(manifest.authorities, { ...manifest, guardiansVisit });
  return Manifest.parse({ ...manifest, ...placed });
}
