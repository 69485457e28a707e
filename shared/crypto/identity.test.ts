import { expect, test } from 'vitest';
import { DualSignature, PublicKeys } from '../format/parties.ts';
import { fromBase64Url, toBase64Url, toHex, utf8 } from './bytes.ts';
import { authorityFingerprint, identityFromSeed, verifyBoth } from './identity.ts';
import { seededRandom } from './random.ts';
import { flipBit } from './testing/changes.ts';

const random = seededRandom('identity');
const seed = random(32);
const [identity, other] = [identityFromSeed(seed), identityFromSeed(random(32))];
const message = utf8('an entry');
const signature = identity.signBoth(message, random);

test('a seed always gives the same keys, and they fit their schema', () => {
  expect(PublicKeys.parse(identityFromSeed(seed).keys)).toEqual(identity.keys);
});

test('a signature holds for its message and signer only', () => {
  expect(verifyBoth(identity.keys, message, DualSignature.parse(signature))).toBe(true);
  expect(verifyBoth(identity.keys, utf8('another entry'), signature)).toBe(false);
  expect(verifyBoth(other.keys, message, signature)).toBe(false);
});

test.each(['ed25519', 'mldsa65'])('the other signature does not make up for a bad %s one', (scheme) => {
  const bytes = fromBase64Url(signature[scheme]);
  const bad = [
    other.signBoth(message, random)[scheme],
    identity.signBoth(utf8('another entry'), random)[scheme],
    ...[flipBit(bytes, 0), flipBit(bytes, bytes.length - 1, 7), bytes.subarray(1)].map(toBase64Url),
    '',
  ];
  for (const half of bad) expect(verifyBoth(identity.keys, message, { ...signature, [scheme]: half })).toBe(false);
  expect(verifyBoth({ ...identity.keys, [scheme]: other.keys[scheme] }, message, signature)).toBe(false);
});

test.each(['ed25519', 'mldsa65', 'xwing'])('the fingerprint covers the %s key', (scheme) => {
  const swapped = { ...identity.keys, [scheme]: other.keys[scheme] };
  expect(authorityFingerprint(swapped)).not.toBe(authorityFingerprint(identity.keys));
});

test('derived secrets differ by purpose and by authority', () => {
  const secrets = [identity.derive('ab'), identity.derive('a', 'b'), identity.derive('a'), other.derive('a')];
  expect(new Set(secrets.map(toHex)).size).toBe(4);
  expect(identityFromSeed(seed).derive('ab')).toEqual(secrets[0]);
});
