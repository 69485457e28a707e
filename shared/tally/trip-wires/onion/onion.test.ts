import { describe, expect, it } from 'vitest';
import { judgeOf, marksOf, randomChoice } from '../../../contests/contest.ts';
import { portableBackend } from '../../../crypto/backend.ts';
import { concat, toHex } from '../../../crypto/bytes.ts';
import { integerSource, seededRandom } from '../../../crypto/random.ts';
import { range } from '../../../lists.ts';
import { accepted } from '../../../refusal.ts';
import { prepareBallot, wrapBallot } from './ballot-onion.ts';
import { changesCaught, escapeBound } from './bound.ts';
import { peelLayer, peelRepetition } from './layers.ts';
import { encodePlaintext, plaintextLength, plaintextReader } from './plaintext.ts';
import { onionLength } from './route.ts';
import { EVERY_KIND } from './testing/every-kind.ts';
import { testNet } from './testing/net.ts';

const VOTE = Uint8Array.of(1, 2, 3);

describe('an onion', () => {
  const { kem, route, random, stageSeeds, repetitionSeeds, wrap } = testNet({ kem: 'x-wing', guardians: 1 });
  const secretKeys = (seeds) => seeds.map((seed) => kem.keyPair(seed).secretKey);
  const [stageKeys, repetitionKeys] = [stageSeeds, repetitionSeeds].map(secretKeys);
  const onion = wrap(VOTE);

  it('opens layer by layer, and its core only with the keys of all auditors', () => {
    const core = stageKeys.reduce((outer, key, stage) => peelLayer(kem, route, stage, key, [outer])[0], onion);
    expect([onion.length, core.length]).toEqual([5 * 1120 + 4 * 16 + 3, onionLength(kem, route, 3)]);
    const open = (keys) => peelRepetition(kem, route, keys, [core])[0];
    expect(open(repetitionKeys)).toEqual(VOTE);
    expect([0, 1].map((auditor) => open(repetitionKeys.with(auditor, stageKeys[0])))).toEqual([undefined, undefined]);
  });

  it('opens in no other election, style, unit or layer, and not once it is changed', () => {
    const peel = (change, stage = 0, bytes = onion) =>
      peelLayer(kem, { ...route, ...change }, stage, stageKeys[0], [bytes])[0];
    expect(peel({})).toBeDefined();
    const others = [{ fingerprint: 'e'.repeat(64) }, { style: 'other' }, { unit: 'north' }].map((other) => peel(other));
    const changed = [0, 1119, 1120, onion.length - 1].map((index) =>
      peel({}, 0, onion.with(index, onion[index] ^ 128)),
    );
    expect([...others, peel({}, 1), ...changed].filter(Boolean)).toEqual([]);
  });

  it('takes all its coins from the seed, the fingerprint and the card, and uses them once', () => {
    const seed = random(32);
    const start = (...args) => toHex(wrapBallot(kem, ...args, VOTE).subarray(0, 1120));
    const elsewhere = { ...route, fingerprint: 'e'.repeat(64) };
    const starts = [start(route, 'a', seed), start(route, 'b', seed), start(elsewhere, 'a', seed)];
    expect(new Set([...starts, start(route, 'a', random(32))]).size).toBe(4);
    const finish = prepareBallot(kem, route, 'a', seed);
    expect(toHex(finish(VOTE))).toBe(toHex(wrapBallot(kem, route, 'a', seed, VOTE)));
    expect(() => finish(VOTE)).toThrow(/already served/);
    expect(() => wrap(VOTE.subarray(1))).toThrow(/another length/);
  });

  it('has the repetition layer of its KEM, if that brings one', () => {
    const repetition = {
      ciphertextLength: () => kem.ciphertextLength,
      coinsLength: () => kem.coinsLength,
      encapsulate: ([first], coins) => kem.encapsulate(first, coins),
      decapsulate: ([first], ciphertexts) => kem.decapsulate(first, ciphertexts),
    };
    const net = testNet({ backend: { ...portableBackend, kem: () => ({ ...kem, repetition }) } });
    const bare = { ...net.route, stageKeys: [] };
    const core = wrapBallot(net.kem, bare, 'a', random(32), VOTE);
    expect([core.length, onionLength(net.kem, bare)]).toEqual([1139, 1139]);
    expect(peelRepetition(net.kem, bare, secretKeys(net.repetitionSeeds), [core])).toEqual([VOTE]);
  });
});

describe('a plaintext', () => {
  const contests = EVERY_KIND.contests;
  const below = integerSource(seededRandom('plaintexts'));
  const read = plaintextReader(contests);
  const randomMarks = () => contests.map((contest) => accepted(marksOf(contest, randomChoice(contest, below))));

  it('holds every kind of contest in one length', () => {
    for (const marks of range(50).map(randomMarks)) {
      const plaintext = encodePlaintext(contests, marks);
      expect(plaintext.length).toBe(plaintextLength(contests));
      expect(read(plaintext)).toEqual(marks);
    }
  });

  it('is spoilt by a changed byte in one contest at most, and never stops the count', () => {
    const marks = randomMarks();
    const plaintext = encodePlaintext(contests, marks);
    for (const index of range(plaintext.length - 1, 1)) {
      const found = read(plaintext.with(index, 0xff));
      expect(
        found.filter((each, contest) => JSON.stringify(each) !== JSON.stringify(marks[contest])).length,
      ).toBeLessThan(2);
      found.forEach((each, contest) => judgeOf(contests[contest])(each));
    }
    for (const bad of [undefined, plaintext.with(0, 0), plaintext.with(0, 2), plaintext.subarray(0, -1)]) {
      expect(read(bad)).toEqual(contests.map(() => undefined));
    }
  });

  it('has the bytes that the protocol gives', () => {
    const council = contests.filter(({ kind }) => kind === 'choose');
    const padded = (...bytes) => concat([Uint8Array.from(bytes), new Uint8Array(90 - bytes.length)]);
    const plaintext = padded(1, 0, 1, 0, 3, 3, 0x5a, 0xc3, 0xab);
    const marks = { fields: [[1, 3]], writeIns: ['Zë'] };
    expect(encodePlaintext(council, [marks])).toEqual(plaintext);
    const readOne = (bytes) => plaintextReader(council)(bytes)[0];
    expect(readOne(plaintext.with(2, 3).with(4, 1))).toEqual(marks);
    expect([plaintext.with(4, 1), plaintext.with(4, 6)].map(readOne)).toEqual([undefined, undefined]);
    for (const badText of [plaintext.with(5, 85), plaintext.with(8, 0x41), plaintext.with(89, 1)]) {
      expect(readOne(badText)).toEqual({ ...marks, writeIns: [''] });
    }
  });
});

it("the bound gives the paper's examples", () => {
  expect(escapeBound(5, 3, 1)).toBeCloseTo(10 / 28, 12);
  expect([escapeBound(5, 0, 2), escapeBound(5, 3, 5), escapeBound(0, 3, 0)]).toEqual([1, 0, 0]);
  expect([100, 100_000].map((ballots) => changesCaught(ballots, 100_000, 0.01))).toEqual([1, 7]);
  expect(changesCaught(2, 1, 0.01)).toBeUndefined();
});
