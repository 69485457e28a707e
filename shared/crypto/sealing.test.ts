import { describe, expect, test } from 'vitest';
import { platform } from '#platform';
import { hasPublicData, readPublicJson } from '../testing/public-data.ts';
import { concat, fromBase64Url, fromHex, toHex, utf8 } from './bytes.ts';
import { prf } from './hash.ts';
import { identityFromSeed } from './identity.ts';
import { seededRandom } from './random.ts';
import { lockUnder, seal, sealReply, unlockUnder, unseal, unsealReply, x25519Key } from './sealing.ts';
import { flipBit, overwrite } from './testing/changes.ts';

const random = seededRandom('sealing');
const message = utf8('a share');
const PURPOSE = ['share', 1];

describe.each([
  {
    name: 'to an authority',
    header: 1120,
    newKey: () => identityFromSeed(random(32)),
    close: (key, text) => seal(fromBase64Url(key.keys.xwing), PURPOSE, text, random),
    open: (key, purpose, sealed) => unseal(key.xwingSecret, purpose, sealed),
  },
  {
    name: 'to a reply key',
    header: 32,
    newKey: () => x25519Key(random(32)),
    close: (key, text) => sealReply(key.publicKey, PURPOSE, text, random(32)),
    open: unsealReply,
  },
  {
    name: 'under a shared key',
    header: 32,
    newKey: () => random(32),
    close: (key, text) => lockUnder(key, PURPOSE, text, random),
    open: unlockUnder,
  },
])('a message sealed $name', ({ header, newKey, close, open }) => {
  const key = newKey();
  const sealed = close(key, message);

  test('opens, even if empty', () => {
    expect(open(key, PURPOSE, sealed)).toEqual(message);
    expect(open(key, PURPOSE, close(key, new Uint8Array()))).toHaveLength(0);
  });

  test('has a key of its own, since the nonce is fixed', () => {
    expect(sealed).toHaveLength(header + message.length + 16);
    expect(close(key, message).subarray(header)).not.toEqual(sealed.subarray(header));
  });

  test('stays shut for another key or purpose', () => {
    expect(open(newKey(), PURPOSE, sealed)).toBeUndefined();
    for (const purpose of [['share', 2], ['share'], 'share', [PURPOSE]])
      expect(open(key, purpose, sealed)).toBeUndefined();
  });

  test('stays shut when changed, cut short or extended', () => {
    // X25519 ignores the top bit of the header's last byte, so only the key derivation can catch that one.
    for (const index of [0, header - 1, header, sealed.length - 1]) {
      expect(open(key, PURPOSE, flipBit(sealed, index, 7))).toBeUndefined();
      expect(open(key, PURPOSE, sealed.subarray(0, index))).toBeUndefined();
    }
    expect(open(key, PURPOSE, concat([sealed, new Uint8Array(1)]))).toBeUndefined();
    expect(open(key, PURPOSE, overwrite(sealed, header - 32, new Uint8Array(32)))).toBeUndefined();
  });
});

test('an all-zero X25519 secret is used in neither direction', () => {
  const zeros = new Uint8Array(32);
  expect(sealReply(zeros, PURPOSE, message, random(32))).toBeUndefined();
  const underZeros = lockUnder(zeros, PURPOSE, message, () => zeros);
  expect(unsealReply(x25519Key(random(32)), PURPOSE, underZeros)).toBeUndefined();
});

test.skipIf(!hasPublicData)('sealing gives the ciphertexts and secrets of the X-Wing vectors', () => {
  const vectors = readPublicJson('vectors', 'x-wing.json');
  expect(vectors.length).toBeGreaterThan(2);
  for (const { sk, pk, eseed, ct, ss } of vectors) {
    const sealed = seal(fromHex(pk), PURPOSE, message, () => fromHex(eseed));
    const body = platform.encryptAesGcm(prf(fromHex(ss), 'seal', fromHex(ct), PURPOSE), new Uint8Array(12), message);
    expect(toHex(sealed)).toBe(ct + toHex(body));
    expect(unseal(fromHex(sk), PURPOSE, sealed)).toEqual(message);
  }
});
