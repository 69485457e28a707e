import { createHash } from 'node:crypto';
import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { concat, fromHex, fromLittleEndian, toLittleEndian, utf8 } from './bytes.ts';
import { seededRandom } from './random.ts';
import { flipBit } from './testing/changes.ts';

const { Point } = ed25519;
const [P, ORDER] = [Point.Fp.ORDER, Point.Fn.ORDER];
const TORSION = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
const [SECRET, NONCE] = [123_456_789n, 987_654_321n];
const [A, R] = [Point.BASE.multiply(SECRET), Point.BASE.multiply(NONCE)];
const random = seededRandom('batches');
const message = utf8('a message');

/** Signs with whatever encodings it is given, as a voter who wants the parties to disagree would. */
function crafted({ publicKey = A.toBytes(), commitment = R.toBytes(), secret = SECRET, nonce = NONCE, extra = 0n }) {
  const challenge = fromLittleEndian(
    createHash('sha512')
      .update(concat([commitment, publicKey, message]))
      .digest(),
  );
  const response = ((nonce + challenge * secret) % ORDER) + extra;
  return { publicKey, message, signature: concat([commitment, toLittleEndian(response, 32)]) };
}

/** Points of small order with y at or above the prime, or with a sign on an x of zero. */
const SECOND_SPELLINGS = [P, P + 1n, ...[P, P + 1n, 1n, P - 1n].map((y) => y + 2n ** 255n)].map((y) =>
  toLittleEndian(y, 32),
);

describe.each(['node', 'web'])('on the %s platform', (name) => {
  let verifyAlone, verifyEd25519Batch, ed25519Signer;
  beforeAll(async () => {
    vi.resetModules();
    const chosen = await (name === 'node' ? import('./platform.node.ts') : import('./platform.web.ts'));
    vi.doMock('#platform', () => chosen);
    ({ verifyEd25519: verifyAlone, ed25519Signer } = await import('./ed25519.ts'));
    ({ verifyEd25519Batch } = await import('./ed25519-batch.ts'));
    expect(ed25519Signer).toBe(chosen.platform.ed25519Signer);
  });
  afterAll(() => vi.doUnmock('#platform'));

  const good = [1n, 2n, 3n, 4n, 5n, 6n, 7n].map((nonce) =>
    crafted({ nonce, commitment: Point.BASE.multiply(nonce).toBytes() }),
  );

  /** Every case must get the same verdict in a batch. */
  function verifyEd25519(check) {
    const verdict = verifyAlone(check);
    expect(verifyEd25519Batch([...good, check], random)).toEqual([...good.map(() => true), verdict]);
    return verdict;
  }

  test('errors that cancel in a plain sum do not in a batch', () => {
    const verdicts = verifyEd25519Batch([crafted({ extra: 1n }), crafted({ extra: -1n }), ...good], random);
    expect(verdicts).toEqual([false, false, ...good.map(() => true)]);
  });

  test('an honest signature holds, and fails with any part changed', () => {
    const signer = ed25519Signer(fromHex('07'.repeat(32)));
    const honest = { publicKey: signer.publicKey, message, signature: signer.sign(message) };
    expect(verifyEd25519(honest)).toBe(true);
    for (const [part, value] of Object.entries(honest)) {
      const changes = [0, value.length >> 1, value.length - 1].flatMap((at) => [
        flipBit(value, at),
        flipBit(value, at, 7),
      ]);
      for (const changed of [...changes, value.subarray(1), concat([value, new Uint8Array(1)])]) {
        expect(verifyEd25519({ ...honest, [part]: changed }), part).toBe(false);
      }
    }
  });

  test('the equation is cofactored: torsion in the key or the commitment changes nothing', () => {
    for (const torsion of TORSION) {
      expect(verifyEd25519(crafted({ publicKey: A.add(torsion).toBytes() }))).toBe(true);
      expect(verifyEd25519(crafted({ commitment: R.add(torsion).toBytes() }))).toBe(true);
      expect(verifyEd25519(crafted({ commitment: torsion.toBytes(), nonce: 0n }))).toBe(true);
    }
  });

  test('a key of small order is refused in every spelling, although the equation holds', () => {
    for (const publicKey of [...TORSION.map((point) => point.toBytes()), ...SECOND_SPELLINGS]) {
      // Some of these commitments satisfy the cofactorless equation too.
      for (const torsion of TORSION) {
        expect(verifyEd25519(crafted({ publicKey, secret: 0n, commitment: R.add(torsion).toBytes() }))).toBe(false);
      }
    }
  });

  test('a second spelling of the commitment is refused, although the equation holds', () => {
    for (const commitment of SECOND_SPELLINGS) {
      const check = crafted({ commitment, nonce: 0n });
      expect(ed25519.verify(check.signature, message, check.publicKey, { zip215: true })).toBe(true);
      expect(verifyEd25519(check)).toBe(false);
    }
  });

  test('a response at or above the order is refused', () => {
    expect(verifyEd25519(crafted({}))).toBe(true);
    for (const extra of [ORDER, 8n * ORDER]) expect(verifyEd25519(crafted({ extra }))).toBe(false);
  });

  test('a key or commitment off the curve is refused', () => {
    const offCurve = toLittleEndian(2n, 32);
    expect(() => Point.fromBytes(offCurve)).toThrow();
    expect(verifyEd25519(crafted({ publicKey: offCurve }))).toBe(false);
    expect(verifyEd25519(crafted({ commitment: offCurve }))).toBe(false);
  });
});
