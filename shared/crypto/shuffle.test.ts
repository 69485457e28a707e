import { describe, expect, test } from 'vitest';
import { range } from '../lists.ts';
import { concat, split, toHex } from './bytes.ts';
import { decodeTrusted } from './group.ts';
import { seededRandom } from './random.ts';
import { ristretto255 as group } from './ristretto255.ts';
import { toBigints } from './scalars.ts';
import { shuffle, shuffleProofLength, verifyShuffle } from './shuffle.ts';
import * as changes from './testing/changes.ts';

const { addToScalar, changeElement, changeKeepingProduct, decryptRows, encryptedList, overwrite } = changes;
const random = seededRandom('shuffle');
const SIZE = 32;
const OUTSIDE = new Uint8Array(SIZE).fill(0xff);
const contextFor = (keys) => ({ fingerprint: 'ab'.repeat(32), author: 'guardian-1', list: 0, keys });
const asText = (rows) => rows.map((row) => toHex(concat(row)));

test.each([
  [1, 1],
  [1, 3],
  [2, 1],
  [2, 5],
  [7, 1],
  [7, 3],
])('a shuffle of %d ciphertexts of width %d is proven, and keeps the plaintexts', (count, width) => {
  const { secrets, keys, plaintexts, list } = encryptedList(group, random, count, width);
  const mixed = shuffle(group, contextFor(keys), list, random);
  expect(verifyShuffle(group, contextFor(keys), list, mixed, random)).toBeUndefined();
  expect(mixed.proof).toHaveLength(shuffleProofLength(group, list));

  const after = asText(decryptRows(group, mixed.output, secrets));
  expect(after.toSorted()).toEqual(asText(plaintexts).toSorted());
  if (count === 7) expect(after).not.toEqual(asText(plaintexts));
  const elements = [list, mixed.output].flatMap(({ bytes }) => split(bytes, SIZE).map(toHex));
  expect(new Set(elements).size).toBe(elements.length);
});

const [COUNT, WIDTH] = [3, 2];
const { secrets, keys, plaintexts, list } = encryptedList(group, random, COUNT, WIDTH);
const context = contextFor(keys);
const honest = { context, input: list, ...shuffle(group, context, list, random) };

function refusalOf(change, verifier = group) {
  const { context, input, output, proof } = { ...honest, ...change };
  return verifyShuffle(verifier, context, input, { output, proof }, random);
}
const verdict = (change) => refusalOf(change)?.refused;
const withBytes = (side, bytes) => ({ [side]: { ...honest[side], bytes } });

describe('the statement', () => {
  test.each([
    ['election', { fingerprint: 'cd'.repeat(32) }],
    ['author', { author: 'guardian-2' }],
    ['list', { list: 1 }],
    ['first key', { keys: keys.with(0, group.generator) }],
    ['second key', { keys: keys.with(1, group.generator) }],
    ['order of keys', { keys: keys.toReversed() }],
  ])('binds the %s', (_, change) => {
    expect(verdict({})).toBeUndefined();
    expect(verdict({ context: { ...context, ...change } })).toBe('invalid-proof');
  });

  test.each(['input', 'output'])('binds each element of the %s', (side) => {
    for (const index of range(COUNT * (WIDTH + 1))) {
      expect(verdict(withBytes(side, changeElement(group, honest[side].bytes, index)))).toBe('invalid-proof');
    }
    expect(verdict(withBytes(side, overwrite(honest[side].bytes, COUNT * SIZE, OUTSIDE)))).toBeDefined();
  });

  test.each(['input', 'output'])('hashes the %s: a change that keeps every equation true is caught', (side) => {
    const lastColumn = toHex(honest[side].bytes.subarray(-COUNT * SIZE));
    let exponents;
    const watching = {
      ...group,
      multiExpUnsafe(bases, scalars) {
        if (toHex(group.encode(bases)) === lastColumn) exponents = toBigints(group.scalars, scalars);
        return group.multiExpUnsafe(bases, scalars);
      },
    };
    expect(refusalOf({}, watching)).toBeUndefined();
    const bytes = changeKeepingProduct(group, honest[side].bytes, COUNT * WIDTH, exponents);
    expect(verdict(withBytes(side, bytes))).toBe('invalid-proof');
  });

  test('must have one shape throughout', () => {
    const empty = { bytes: new Uint8Array(), count: 0, width: WIDTH };
    const misshapen = [
      { output: encryptedList(group, random, COUNT - 1, WIDTH).list },
      { output: encryptedList(group, random, COUNT, WIDTH - 1).list },
      { context: contextFor(keys.slice(1)) },
      { input: empty, output: empty },
      withBytes('input', list.bytes.subarray(SIZE)),
      withBytes('output', concat([honest.output.bytes, group.generator])),
      withBytes('output', overwrite(honest.output.bytes, SIZE, group.identity)),
    ];
    for (const change of misshapen) expect(verdict(change)).toBe('malformed');
  });
});

describe('the proof', () => {
  const ELEMENTS = 3 * COUNT + WIDTH + 4;

  test.each(range(ELEMENTS))('fails with element %d changed', (index) => {
    expect(verdict({ proof: changeElement(group, honest.proof, index) })).toBe('invalid-proof');
    expect(verdict({ proof: overwrite(honest.proof, index * SIZE, OUTSIDE) })).toBe('malformed');
  });

  // Responses are not hashed, so each is caught only by the equation that holds it.
  test.each([
    ...range(3).map((index) => [index, 'permutation']),
    [3, 're-encryption'],
    ...range(COUNT, 4).map((index) => [index, 'chain']),
    ...range(COUNT, 4 + COUNT).map((index) => [index, 'permutation']),
  ])('fails with response %d changed, for its %s', (index, reason) => {
    const added = (addend) => ({ proof: addToScalar(group, honest.proof, (ELEMENTS + index) * SIZE, addend) });
    expect(refusalOf(added(1n))).toEqual({ refused: 'invalid-proof', message: expect.stringContaining(reason) });
    expect(verdict(added(group.scalars.order))).toBe('malformed');
  });

  test('fails with two errors in the chain that cancel', () => {
    const first = (ELEMENTS + 4) * SIZE;
    const proof = addToScalar(group, addToScalar(group, honest.proof, first, 1n), first + SIZE, -1n);
    expect(refusalOf({ proof })?.message).toContain('chain');
  });

  test('fails at any other length', () => {
    for (const proof of [
      new Uint8Array(),
      honest.proof.subarray(0, -1),
      concat([honest.proof, new Uint8Array(SIZE)]),
    ]) {
      expect(verdict({ proof })).toBe('malformed');
    }
  });
});

describe('a prover that follows every step, but', () => {
  const columnsOf = ({ bytes }) => split(bytes, COUNT * SIZE);
  const forged = columnsOf(encryptedList(group, random, COUNT, WIDTH, secrets).list);
  const first = (bytes) => bytes.subarray(0, SIZE);
  const second = (bytes) => bytes.subarray(SIZE, 2 * SIZE);
  const onlyIn = (wanted, cheat) => (bytes, column) => (column === wanted ? cheat(bytes) : bytes);

  test.each([
    ['replaces a ciphertext', (bytes, column) => overwrite(bytes, 0, first(forged[column]))],
    ['duplicates a ciphertext', (bytes) => overwrite(bytes, 0, second(bytes))],
    ['moves a factor from one vote to another', onlyIn(1, (bytes) => changeKeepingProduct(group, bytes, 0, [1n, 1n]))],
    [
      'permutes one column differently',
      onlyIn(2, (bytes) => overwrite(bytes, 0, concat([second(bytes), first(bytes)]))),
    ],
    ['changes one first element', onlyIn(0, (bytes) => changeElement(group, bytes, 2))],
  ])('%s, is caught', (_, cheat) => {
    // It hashes the true input, and computes with another.
    const others = split(concat(columnsOf(list).map(cheat)), SIZE);
    const swapped = new Map(split(list.bytes, SIZE).map((element, index) => [toHex(element), others[index]]));
    const swap = (bytes) => concat(split(bytes, SIZE).map((element) => swapped.get(toHex(element)) ?? element));
    const cheating = { ...group, decode: (bytes) => decodeTrusted(group, swap(bytes)) };
    const mixed = shuffle(cheating, context, list, random);
    expect(asText(decryptRows(group, mixed.output, secrets)).toSorted()).not.toEqual(asText(plaintexts).toSorted());
    expect(refusalOf(mixed)?.message).toContain('no re-encryption');
  });
});
