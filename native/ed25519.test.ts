import { createHash } from 'node:crypto';
import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { concat, fromLittleEndian, toLittleEndian, utf8 } from '@tabella/shared/crypto/bytes';
import { ed25519Signer } from '@tabella/shared/crypto/ed25519';
import { seededRandom } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import { describeWithAddon, native } from './testing/addon.ts';

const { BASE, ZERO, Fn, Fp } = ed25519.Point;
const random = seededRandom('ed25519');
const TORSION = ED25519_TORSION_SUBGROUP.map((hex) => ed25519.Point.fromHex(hex));
const SIGN_BIT = 1n << 255n;
/** Second spellings of points of small order: y + p, and x = 0 with its sign set. */
const SECOND_SPELLINGS = [Fp.ORDER, Fp.ORDER + 1n, Fp.ORDER + SIGN_BIT, Fp.ORDER + 1n + SIGN_BIT]
  .concat(1n + SIGN_BIT, Fp.ORDER - 1n + SIGN_BIT)
  .map((value) => toLittleEndian(value, 32));

const times = (scalar) => (scalar === 0n ? ZERO : BASE.multiply(scalar));

/** A signature that satisfies the cofactored equation, however its key and R are spelt. */
function crafted({ a = 1234n, r = 5678n, publicKey = times(a).toBytes(), R = times(r).toBytes(), addToS = 0n }) {
  const message = utf8('A message');
  const k = fromLittleEndian(createHash('sha512').update(R).update(publicKey).update(message).digest());
  return { publicKey, message, signature: concat([R, toLittleEndian(Fn.create(r + k * a + Fn.ORDER) + addToS, 32)]) };
}

const signers = range(5).map(() => ed25519Signer(random(32)));
const honest = range(300).map((index) => {
  const [signer, message] = [signers[index % signers.length], random(index % 70)];
  return { publicKey: signer.publicKey, message, signature: signer.sign(message) };
});

const ACCEPTED = {
  'honest signatures': honest.slice(0, 8),
  'torsion in R': TORSION.map((point) => crafted({ R: times(5678n).add(point).toBytes() })),
  'torsion in the key': TORSION.map((point) => crafted({ publicKey: times(1234n).add(point).toBytes() })),
  'an R of small order': TORSION.map((point) => crafted({ r: 0n, R: point.toBytes() })),
};
const REFUSED = {
  'a key of small order': TORSION.map((point) => crafted({ a: 0n, publicKey: point.toBytes() })),
  'a second spelling of the key': SECOND_SPELLINGS.map((publicKey) => crafted({ a: 0n, publicKey })),
  'a second spelling of R': SECOND_SPELLINGS.map((R) => crafted({ r: 0n, R })),
  'an S above the order': [1n, 2n, 8n].map((multiple) => crafted({ addToS: multiple * Fn.ORDER })),
  'a point off the curve': [crafted({ R: toLittleEndian(2n, 32) }), crafted({ publicKey: toLittleEndian(2n, 32) })],
  'errors that cancel in a plain sum': [crafted({ addToS: 1n }), crafted({ addToS: -1n })],
  'another message or key': [
    { ...honest[1], message: honest[2].message },
    { ...honest[1], publicKey: honest[2].publicKey },
  ],
  'wrong lengths': [
    { ...honest[1], publicKey: new Uint8Array() },
    { ...honest[1], publicKey: concat([honest[1].publicKey, Uint8Array.of(0)]) },
    { ...honest[1], signature: honest[1].signature.subarray(1) },
  ],
};
const cases = (checks, verdict) => Object.entries(checks).map(([title, list]) => ({ title, list, verdict }));
const CASES = [...cases(ACCEPTED, true), ...cases(REFUSED, false)];

describeWithAddon('Ed25519 in the addon', () => {
  test.each(CASES)('$title: $verdict in both back ends, alone and together', ({ list, verdict }) => {
    const expected = list.map(() => verdict);
    expect(portableBackend.verifyEd25519(list, random)).toEqual(expected);
    expect(native.verifyEd25519(list, random)).toEqual(expected);
    expect(list.flatMap((check) => native.verifyEd25519([check], random))).toEqual(expected);
  });

  test('finds exactly the bad signatures in a list of several batches', () => {
    const odd = CASES.flatMap(({ list, verdict }) => list.map((check) => ({ check, verdict })));
    const insertions = fc.array(fc.tuple(fc.nat(honest.length), fc.constantFrom(...odd)), { maxLength: 6 });
    const property = fc.property(insertions, (inserted) => {
      const all = honest.map((check) => ({ check, verdict: true }));
      for (const [index, item] of inserted) all.splice(index, 0, item);
      const checks = all.map(({ check }) => check);
      expect(native.verifyEd25519(checks, random)).toEqual(all.map(({ verdict }) => verdict));
    });
    fc.assert(property, { numRuns: 30 });
  });

  test('gives no verdict for no checks', () => {
    expect(native.verifyEd25519([], random)).toEqual([]);
  });
});
