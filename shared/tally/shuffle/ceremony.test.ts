import { describe, expect, it } from 'vitest';
import { concat, fromBase64Url, piece, toBase64Url } from '../../crypto/bytes.ts';
import { power } from '../../crypto/group.ts';
import { challengeOf, verifyProof } from '../../crypto/preimage-proof.ts';
import { seededRandom } from '../../crypto/random.ts';
import { toBigints } from '../../crypto/scalars.ts';
import { seal, unseal } from '../../crypto/sealing.ts';
import { joinShares } from '../../crypto/sharing.ts';
import { addToScalar, changeElement, flipBit, subsets } from '../../crypto/testing/changes.ts';
import { fingerprintOf } from '../../election/election.ts';
import { range } from '../../lists.ts';
import { recode } from '../../testing/forgeries.ts';
import { party } from '../../testing/parties.ts';
import { PlayedElection } from '../../testing/played-election.ts';
import { statementChanges } from '../../testing/statement-changes.ts';
import * as ceremony from './ceremony.ts';
import { contributionsOf } from './state.ts';

const played = new PlayedElection().ceremony();
const own = ceremony.ceremonyOf(played.manifest, played.backend);
const { group, keyCount } = own;
const contributions = contributionsOf(played.state);
const random = seededRandom('ceremony');
const sharesOf = (x) => group.scalars.decode(played.secrets.get(`guardian-${x}`).shares);

describe('a ceremony', () => {
  it('gives keys that every quorum holds, and no fewer guardians', () => {
    const holds = (xs) =>
      played.election.keys.map((key, index) => {
        const shares = xs.map((x) => ({ x, value: toBigints(group.scalars, sharesOf(x))[index] }));
        return Buffer.from(key).equals(power(group, group.generator, joinShares(shares, group.scalars.order)));
      });
    for (const xs of subsets([1, 2, 3, 4], 3)) expect(holds(xs)).toEqual([true, true, true]);
    for (const xs of subsets([1, 2, 3, 4], 2)) expect(holds(xs)).toEqual([false, false, false]);
  });

  it("lets anyone derive the keys of a guardian's shares", () => {
    for (const x of range(4, 1)) {
      expect(ceremony.jointKeysAt(own, contributions, x)).toEqual(
        group.encode(group.powBase(group.generator, sharesOf(x))),
      );
    }
  });

  it('has no two keys alike', () => {
    const { keys, codesKeys } = played.election;
    expect(new Set([...keys, ...codesKeys].map(toBase64Url)).size).toBe(6);
  });

  it('lets a guardian that restarts open what it committed to', () => {
    const [first, second] = range(2).map(() => ceremony.contribute(own, 1, new Uint8Array(32), random));
    expect(second).toMatchObject({ commitments: first.commitments, valueHash: first.valueHash });
  });

  it('has a fingerprint that covers each of its parts', () => {
    const { setup, fingerprint } = played.election;
    const lastChanged = recode(contributions[3].commitments, (bytes) => flipBit(bytes, bytes.length - 1));
    const changes = [
      { manifest: { ...setup.manifest, sample: true } },
      { ceremony: ceremony.ceremonyHash(own.manifestHash, contributions.with(3, { commitments: lastChanged })) },
      { keys: setup.codesKeys },
      { codesKeys: setup.keys },
    ];
    for (const change of changes) expect(fingerprintOf({ ...setup, ...change })).not.toBe(fingerprint);
  });
});

describe('the proof of the constant terms', () => {
  const [commitments, proof] = [contributions[1].commitments, contributions[1].proof].map((text) =>
    fromBase64Url(text),
  );
  const statement = ceremony.constantTermsStatement(own, 'guardian-2', commitments);
  const verdict = (...inputs) => verifyProof(group, ceremony.constantTermsStatement(...inputs), proof, random)?.refused;

  it('holds for its own election, author and commitments alone', () => {
    expect(verdict(own, 'guardian-2', commitments)).toBeUndefined();
    expect(verdict({ ...own, manifestHash: '0'.repeat(64) }, 'guardian-2', commitments)).toBe('invalid-proof');
    expect(verdict(own, 'guardian-1', commitments)).toBe('invalid-proof');
    for (const index of range(3 * keyCount)) {
      expect(verdict(own, 'guardian-2', changeElement(group, commitments, index))).toBe('invalid-proof');
    }
  });

  it.each(statementChanges(group, statement))('has another challenge, and fails, with another %s', (_, changed) => {
    expect(challengeOf(group, changed, proof)).not.toBe(challengeOf(group, statement, proof));
    expect(verifyProof(group, changed, proof, random)?.refused).toBe('invalid-proof');
  });
});

describe('a guardian accuses the author', () => {
  const { identity } = party('guardian-3');
  const purpose = ceremony.sharesPurpose(own, 2, 3);
  const sealed = contributions[1].shares[2];
  const resealed = (change) => () =>
    recode(sealed, (bytes) =>
      seal(fromBase64Url(identity.keys.xwing), purpose, change(unseal(identity.xwingSecret, purpose, bytes)), random),
    );

  function receive(number, share) {
    const changed = contributions.with(1, { ...contributions[1], shares: contributions[1].shares.with(2, share) });
    return ceremony.receiveShares(own, changed, { ...party(`guardian-${number}`).identity, number }, random);
  }

  it.each([
    ['damaged shares', /cannot be opened/, () => recode(sealed, (bytes) => flipBit(bytes, 1200))],
    ['no shares', /cannot be opened/, () => ''],
    ["another guardian's shares", /cannot be opened/, () => contributions[1].shares[0]],
    ['shares that another author sealed', /cannot be opened/, () => contributions[0].shares[2]],
    ['a share too many', /cannot be opened/, resealed((bytes) => concat([bytes, piece(bytes, 32, 1)]))],
    ['a wrong last share', /do not match/, resealed((bytes) => addToScalar(group, bytes, bytes.length - 32, 1n))],
    ['another random value than the others got', /random value/, resealed((bytes) => flipBit(bytes, 0))],
  ])('of %s', (_, reason, share) => {
    expect(receive(3, share())).toEqual({ accused: 'guardian-2', reason: expect.stringMatching(reason) });
  });

  it('but not of shares that were merely sealed again, or that went to another', () => {
    expect(receive(3, resealed((bytes) => bytes)()).keys.keys).toBe(played.election.setup.keys);
    expect(receive(1, '').keys.keys).toBe(played.election.setup.keys);
  });
});
