import { expect, test } from 'vitest';
import { range } from '../lists.ts';
import { split } from './bytes.ts';
import { decrypting, decryptShares } from './decryption.ts';
import { power } from './group.ts';
import { seededRandom } from './random.ts';
import { ristretto255 as group } from './ristretto255.ts';
import { Rows } from './row-work.ts';
import { shuffle, shuffling, verifyingShuffle } from './shuffle.ts';
import { encryptedList, overwrite } from './testing/changes.ts';

const [COUNT, WIDTH, CUTS] = [5, 2, [0, 1, 3, 5]];
const random = () => seededRandom('rows');
const { secrets, keys, list } = encryptedList(group, seededRandom('list'), COUNT, WIDTH);
const context = { fingerprint: 'ab'.repeat(32), author: 'guardian-1', list: 0, keys };
const mixed = shuffle(group, context, list, random());

/** In ranges of different lengths, each as another thread would get it. */
function inParts(work) {
  let next = work.next();
  while (!next.done) {
    const { step, inputFor } = next.value;
    const inputs = CUTS.slice(1).map((end, index) => inputFor(new Rows(group, CUTS[index], end)));
    next = work.next(inputs.map((input) => step(group, structuredClone(input))));
  }
  return next.value;
}

const verdict = (claimed) => inParts(verifyingShuffle(group, context, list, claimed, random()))?.refused;

test('a shuffle and a decryption have the same bytes however their rows are cut', () => {
  expect(inParts(shuffling(group, context, list, random()))).toEqual(mixed);
  const decryption = { ...context, shareKeys: secrets.map((secret) => power(group, group.generator, secret)) };
  expect(inParts(decrypting(group, decryption, list, secrets, random()))).toEqual(
    decryptShares(group, decryption, list, secrets, random()),
  );
});

test('a check in ranges sees every row of the proof and of the list', () => {
  expect(verdict(mixed)).toBeUndefined();
  const outside = new Uint8Array(32).fill(0xff);
  for (const index of range(3 * COUNT)) {
    expect(verdict({ ...mixed, proof: overwrite(mixed.proof, 32 * index, outside) })).toBe('malformed');
    const output = { ...mixed.output, bytes: overwrite(mixed.output.bytes, 32 * index, outside) };
    expect(verdict({ ...mixed, output })).toBe('malformed');
  }
  // The responses are in no hash, so only an equation can notice one that was changed.
  const pieces = split(mixed.proof, 32).length;
  for (const index of range(2 * COUNT, pieces - 2 * COUNT)) {
    const proof = overwrite(mixed.proof, 32 * index, Uint8Array.of(mixed.proof[32 * index] ^ 1));
    expect(verdict({ ...mixed, proof })).toBe('invalid-proof');
  }
});
