import { describe, expect, test } from 'vitest';
import { range } from '../lists.ts';
import { concat } from './bytes.ts';
import { power } from './group.ts';
import { challengeOf, drawNonces, prove, respond, verifyProof, verifyProofs } from './preimage-proof.ts';
import { seededRandom } from './random.ts';
import { ristretto255 as group } from './ristretto255.ts';
import { randomScalar, SHORT_BITS } from './scalars.ts';
import { addToScalar, changeElement, overwrite, randomElement, times } from './testing/changes.ts';

const random = seededRandom('preimage proof');
const g = group.generator;
const OUTSIDE = new Uint8Array(32).fill(0xff);
const verdict = (statement, proof) => verifyProof(group, statement, proof, random)?.refused;

/** Two witnesses in three equations: a plain one, one with two factors a side, and one whose image is empty. */
const [x, y] = [randomScalar(group.scalars, random), randomScalar(group.scalars, random, SHORT_BITS)];
const h = randomElement(group, random);
const statement = {
  label: 'ballot-proof',
  context: ['an election', 'a card', 7],
  witnesses: ['full', 'short'],
  equations: [
    { image: [power(group, g, x)], terms: [[g, 0]] },
    {
      image: [power(group, h, x), power(group, g, y)],
      terms: [
        [h, 0],
        [g, 1],
      ],
    },
    {
      image: [],
      terms: [
        [power(group, h, y), 0],
        [power(group, h, -x), 1],
      ],
    },
  ],
};
const proof = prove(group, statement, [x, y], random);
const RESPONSES_AT = 3 * group.elementLength;

function* changedStatements() {
  const { context, equations } = statement;
  yield ['the label', { label: 'key-proof' }];
  for (const index of context.keys()) yield [`context ${index}`, { context: context.with(index, 'other') }];
  yield ['a longer context', { context: [...context, ''] }];
  yield ['the order of equations', { equations: equations.toReversed() }];
  for (const [at, { image, terms }] of equations.entries()) {
    const changed = (change) => ({ equations: equations.with(at, { image, terms, ...change }) });
    yield [`an identity added to image ${at}`, changed({ image: [...image, group.identity] })];
    for (const [index, factor] of image.entries()) {
      yield [`factor ${index} of image ${at}`, changed({ image: image.with(index, times(group, factor, g)) })];
    }
    for (const [index, [base, witness]] of terms.entries()) {
      yield [
        `base ${index} of equation ${at}`,
        changed({ terms: terms.with(index, [times(group, base, g), witness]) }),
      ];
      yield [`witness ${index} of equation ${at}`, changed({ terms: terms.with(index, [base, 1 - witness]) })];
    }
  }
}

function schnorr(secret, author = 'a guardian') {
  const equations = [{ image: [power(group, g, secret)], terms: [[g, 0]] }];
  const about = { label: 'key-proof', context: [author], witnesses: ['full'], equations };
  return { statement: about, proof: prove(group, about, [secret], random) };
}

describe('one proof', () => {
  test('holds when honest, and is never the same twice', () => {
    expect(verdict(statement, proof)).toBeUndefined();
    expect(prove(group, statement, [x, y], random)).not.toEqual(proof);
  });

  test('holds when its commitments were computed ahead', () => {
    const about = schnorr(x).statement;
    const nonces = drawNonces(group, about.witnesses, random);
    expect(
      verdict(about, respond(group, about, { witnesses: [x], nonces }, power(group, g, nonces[0]))),
    ).toBeUndefined();
  });

  test.each([...changedStatements()])('is bound to %s', (_, change) => {
    const changed = { ...statement, ...change };
    const commitments = proof.subarray(0, RESPONSES_AT);
    expect(challengeOf(group, changed, commitments)).not.toBe(challengeOf(group, statement, commitments));
    expect(verdict(changed, proof)).toBe('invalid-proof');
  });

  test.each(range(3))('fails with commitment %d changed', (index) => {
    expect(verdict(statement, changeElement(group, proof, index))).toBe('invalid-proof');
    expect(verdict(statement, overwrite(proof, index * group.elementLength, OUTSIDE))).toBe('malformed');
  });

  test.each(range(2))('fails with response %d changed or spelt another way', (index) => {
    const offset = RESPONSES_AT + index * group.scalars.byteLength;
    expect(verdict(statement, addToScalar(group, proof, offset, 1n))).toBe('invalid-proof');
    expect(verdict(statement, addToScalar(group, proof, offset, group.scalars.order))).toBe('malformed');
  });

  test('fails when commitment and response move together', () => {
    const honest = schnorr(x);
    const moved = addToScalar(group, changeElement(group, honest.proof, 0), group.elementLength, 1n);
    expect(verdict(honest.statement, moved)).toBe('invalid-proof');
  });

  test('fails at any other length', () => {
    const cut = [0, 31, RESPONSES_AT, proof.length - 32, proof.length - 1].map((end) => proof.subarray(0, end));
    for (const other of [...cut, concat([proof, new Uint8Array(32)])])
      expect(verdict(statement, other)).toBe('malformed');
  });

  test('cannot be made with a wrong witness', () => {
    for (const wrong of [
      [x + 1n, y],
      [x, y + 1n],
    ]) {
      expect(verdict(statement, prove(group, statement, wrong, random))).toBe('invalid-proof');
    }
  });

  test('cannot be made for two false equations whose errors cancel', () => {
    const equations = [1n, -1n].map((error) => ({ image: [power(group, g, x + error)], terms: [[g, 0]] }));
    const untrue = { ...schnorr(x).statement, equations };
    expect(verdict(untrue, prove(group, untrue, [x], random))).toBe('invalid-proof');
  });

  test('is refused for a statement outside the group', () => {
    const honest = schnorr(x);
    for (const image of [[OUTSIDE], [g.subarray(1)], [concat([g, g])], [g.subarray(0, 16), g.subarray(16)]]) {
      expect(verdict({ ...honest.statement, equations: [{ image, terms: [[g, 0]] }] }, honest.proof)).toBe('malformed');
    }
  });
});

describe('a batch', () => {
  const batch = range(7).map((index) => schnorr(randomScalar(group.scalars, random), `guardian ${index}`));
  const verdicts = (proven) => verifyProofs(group, proven, random).map((refusal) => refusal?.refused);
  const shifted = (one, by) => ({ ...one, proof: addToScalar(group, one.proof, group.elementLength, by) });

  test.each([[[]], [[0]], [[6]], [[2, 3]], [[0, 3, 5]], [range(7)]])('names exactly the bad proofs %j', (bad) => {
    const proven = batch.map((one, index) => (bad.includes(index) ? shifted(one, 1n) : one));
    expect(verdicts(proven)).toEqual(range(7).map((index) => (bad.includes(index) ? 'invalid-proof' : undefined)));
  });

  test('catches two errors that cancel', () => {
    expect(verdicts([shifted(batch[0], 1n), shifted(batch[1], -1n)])).toEqual(['invalid-proof', 'invalid-proof']);
  });

  test('may be empty, mix statements and repeat one, and a malformed proof spoils no other', () => {
    expect(verdicts([])).toEqual([]);
    const proven = [batch[0], { statement, proof: proof.subarray(1) }, { statement, proof }, batch[0]];
    expect(verdicts(proven)).toEqual([undefined, 'malformed', undefined, undefined]);
  });
});
