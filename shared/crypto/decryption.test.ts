import { describe, expect, test } from 'vitest';
import { range } from '../lists.ts';
import { concat } from './bytes.ts';
import { combineShares, decryptShares, verifyShares } from './decryption.ts';
import { decodeTrusted, power } from './group.ts';
import { seededRandom } from './random.ts';
import { ristretto255 as group } from './ristretto255.ts';
import { randomScalar, toBigints } from './scalars.ts';
import { evaluate } from './sharing.ts';
import {
  addToScalar,
  changeElement,
  changeKeepingProduct,
  encryptedList,
  overwrite,
  subsets,
} from './testing/changes.ts';

const random = seededRandom('decryption');
const SIZE = 32;
const OUTSIDE = new Uint8Array(SIZE).fill(0xff);

function election({ quorum, guardians, count, width }) {
  const polynomials = range(width).map(() => range(quorum).map(() => randomScalar(group.scalars, random)));
  const { list, plaintexts } = encryptedList(
    group,
    random,
    count,
    width,
    polynomials.map(([secret]) => secret),
  );
  const members = range(guardians, 1).map((x) => {
    const secrets = polynomials.map((polynomial) => evaluate(polynomial, x, group.scalars.order));
    const shareKeys = secrets.map((secret) => power(group, group.generator, secret));
    const context = { fingerprint: 'ab'.repeat(32), author: `guardian-${x}`, list: 0, shareKeys };
    return { x, secrets, context, ...decryptShares(group, context, list, secrets, random) };
  });
  return { list, members, expected: concat(range(width).flatMap((column) => plaintexts.map((row) => row[column]))) };
}

test.each([
  { quorum: 1, guardians: 1, count: 1, width: 1 },
  { quorum: 2, guardians: 3, count: 2, width: 3 },
  { quorum: 3, guardians: 4, count: 3, width: 2 },
  { quorum: 4, guardians: 6, count: 2, width: 1 },
])('any $quorum of $guardians guardians give the plaintexts, and fewer do not', (shape) => {
  const { list, members, expected } = election(shape);
  for (const member of members) expect(verifyShares(group, member.context, list, member, random)).toBeUndefined();
  for (const quorum of [...subsets(members, shape.quorum), members.toReversed()]) {
    expect(combineShares(group, list, quorum)).toEqual(expected);
  }
  expect(combineShares(group, list, members.slice(0, shape.quorum - 1))).not.toEqual(expected);
});

describe("a guardian's shares", () => {
  const [COUNT, WIDTH] = [3, 2];
  const { list, members } = election({ quorum: 2, guardians: 2, count: COUNT, width: WIDTH });
  const [honest, other] = members;

  function verdict(change, verifier = group) {
    const { context, shares, proof, bytes } = { ...honest, bytes: list.bytes, ...change };
    return verifyShares(verifier, context, { ...list, bytes }, { shares, proof }, random)?.refused;
  }

  test.each([
    ['election', { fingerprint: 'cd'.repeat(32) }],
    ['author', { author: other.context.author }],
    ['list', { list: 1 }],
    ...range(WIDTH).map((at) => [
      `key ${at}`,
      { shareKeys: honest.context.shareKeys.with(at, other.context.shareKeys[at]) },
    ]),
  ])('are bound to the %s', (_, change) => {
    expect(verdict({})).toBeUndefined();
    expect(verdict({ context: { ...honest.context, ...change } })).toBe('invalid-proof');
  });

  test.each(range(COUNT * (WIDTH + 1)))('are bound to element %d of the list', (index) => {
    expect(verdict({ bytes: changeElement(group, list.bytes, index) })).toBe('invalid-proof');
  });

  test.each(range(COUNT * WIDTH))('fail with share %d changed', (index) => {
    expect(verdict({ shares: changeElement(group, honest.shares, index) })).toBe('invalid-proof');
    expect(verdict({ shares: overwrite(honest.shares, index * SIZE, OUTSIDE) })).toBe('malformed');
  });

  test.each(range(2 * WIDTH))('fail with commitment %d changed', (index) => {
    expect(verdict({ proof: changeElement(group, honest.proof, index) })).toBe('invalid-proof');
  });

  test.each(range(WIDTH))('fail with response %d changed', (index) => {
    expect(verdict({ proof: addToScalar(group, honest.proof, (2 * WIDTH + index) * SIZE, 1n) })).toBe('invalid-proof');
  });

  test('fail when changed so that the batched share stays the same', () => {
    const seen = [];
    const watching = {
      ...group,
      multiExpUnsafe(bases, exponents) {
        seen.push(toBigints(group.scalars, exponents));
        return group.multiExpUnsafe(bases, exponents);
      },
    };
    expect(verdict({}, watching)).toBeUndefined();
    expect(seen[0]).toHaveLength(COUNT);
    expect(verdict({ shares: changeKeepingProduct(group, honest.shares, 0, seen[0]) })).toBe('invalid-proof');
  });

  test('cannot be proven with another secret', () => {
    const secrets = honest.secrets.with(1, other.secrets[1]);
    expect(verdict(decryptShares(group, honest.context, list, secrets, random))).toBe('invalid-proof');
  });

  test.each([
    ['one is false', (bytes) => changeElement(group, bytes, 1)],
    ['two are false and their product is true', (bytes) => changeKeepingProduct(group, bytes, 0, [1n, 1n])],
  ])('cannot be proven if %s', (_, cheat) => {
    const cheating = { ...group, pow: (...inputs) => decodeTrusted(group, cheat(group.encode(group.pow(...inputs)))) };
    expect(verdict(decryptShares(cheating, honest.context, list, honest.secrets, random))).toBe('invalid-proof');
  });

  test('are refused when misshapen', () => {
    const misshapen = [
      { bytes: list.bytes.subarray(0, -SIZE) },
      { bytes: concat([list.bytes, group.generator]) },
      { shares: honest.shares.subarray(SIZE) },
      { shares: concat([honest.shares, group.generator]) },
      { proof: honest.proof.subarray(0, -SIZE) },
      { context: { ...honest.context, shareKeys: honest.context.shareKeys.slice(1) } },
      { context: { ...honest.context, shareKeys: honest.context.shareKeys.with(0, OUTSIDE) } },
      { bytes: overwrite(list.bytes, 0, OUTSIDE) },
    ];
    for (const change of misshapen) expect(verdict(change)).toBe('malformed');
    const outside = { ...list, bytes: overwrite(list.bytes, COUNT * SIZE, OUTSIDE) };
    expect(combineShares(group, outside, members)).toMatchObject({ refused: 'malformed' });
  });
});
