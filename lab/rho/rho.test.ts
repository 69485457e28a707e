import { checkPrimeSync, createECDH } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { range } from '@tabella/shared/lists';
import { makeChallenge } from '../node/make-challenge.ts';
import { compareWithTheory, solveHere } from '../node/solve.ts';
import { seeded } from '../testing/coins.ts';
import { fromHex, toHex, yearsToBreak } from './challenge.ts';
import { checkPoints, collect } from './collector.ts';
import { Curve, drawBelow } from './curve.ts';
import { CycleWatch } from './cycles.ts';
import { PrimeField } from './field.ts';
import { paperCurve } from './speed.ts';
import { stints } from './volunteer.ts';
import { Walks } from './walks.ts';

const random = seeded('rho');
const paper = paperCurve(random);

it.each([40_009n, 2n ** 48n - 59n, paper.p, 2n ** 112n - 75n])('the field of %s agrees with BigInt', (p) => {
  const field = new PrimeField(p, 3);
  const [a, b, c] = range(3).map(() => field.allocate());
  const edges = [1n, 2n, p - 1n, p >> 1n];
  const pairs = [
    ...edges.flatMap((x) => edges.map((y) => [x, y])),
    ...range(300).map(() => range(2).map(() => 1n + drawBelow(p - 1n, random))),
  ];
  for (const [x, y] of pairs) {
    field.write(a, x);
    field.write(b, y);
    field.subtract(c, a, b);
    field.multiply(c, c, c);
    field.subtract(c, c, a);
    field.subtract(c, c, b);
    field.reduce(c);
    field.write(b, ((x - y) ** 2n - x - y + 2n * p) % p);
    expect(field.equal(c, b)).toBe(true);
    field.negate(a);
    field.invert(a);
    expect((field.read(a) * x + 1n) % p).toBe(0n);
  }
});

it("the paper's curve is OpenSSL's secp112r1", () => {
  const key = createECDH('secp112r1');
  key.setPrivateKey('1234567890abcdef', 'hex');
  expect(paper.combine(0x1234567890abcdefn, 0n).x).toBe(fromHex(key.getPublicKey('hex').slice(2, 30)));
});

describe('a challenge', () => {
  it.each([16, 17, 33, 48, 80])('of %i bits has a prime order of that size, and only public parts', (bits) => {
    const challenge = makeChallenge(bits, random);
    const curve = new Curve(challenge);
    expect(curve.order.toString(2)).toHaveLength(bits);
    expect([checkPrimeSync(curve.order), checkPrimeSync(curve.p), curve.hasItsOrder()]).toEqual([true, true, true]);
    expect(Object.keys(challenge).sort().join()).toBe('a,b,bits,distinguishedBits,g,h,id,order,p,tableSize,version');
  });

  it.each([
    [15, 'too small'],
    [81, 'would take weeks'],
    [20.5, 'whole number'],
    [NaN, 'whole number'],
  ])('of %d bits is refused', (bits, reason) => {
    expect(() => makeChallenge(bits, random)).toThrow(reason);
  });

  it.each([16, 21, 32])('of %i bits falls', (bits) => {
    const challenge = makeChallenge(bits, random);
    const { x, y } = new Curve(challenge).combine(fromHex(solveHere(challenge, random).logarithm), 0n);
    expect({ x: toHex(x), y: toHex(y) }).toEqual(challenge.h);
  });

  it('takes within 15% of the steps that theory expects, on average', () => {
    const { ratio, error } = compareWithTheory(20, 200, seeded('theory'));
    expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
    expect(error).toBeLessThan(0.05);
  });
});

describe('walks', () => {
  const run = (table, count, rounds, source = random) => {
    const walks = new Walks(paper, table, count, source);
    for (let round = 0; round < rounds; round++) walks.step();
    return walks;
  };

  it('stay at u·G + v·H, through negations, look-aheads and escapes', () => {
    const walks = run(paper.table(4), 8, 2000);
    expect(walks.escapes).toBeGreaterThan(50);
    for (const position of range(8).map((walk) => walks.position(walk)))
      expect(paper.combine(position.u, position.v)).toEqual(position);
  });

  it('go the same way alone as with a shared inversion', () => {
    const table = paper.table(16);
    expect(run(table, 1, 300, seeded('start')).position(0)).toEqual(run(table, 5, 300, seeded('start')).position(0));
  });

  it('meet few cycles, thanks to the look-ahead', () => {
    // Without it, one step in 128 would enter a cycle of two points.
    const { escapes, steps } = run(paper.table(64), 64, 1000);
    expect(escapes).toBeLessThan(steps / 4000);
  });

  it.each([2, 4, 12])('leave a cycle of %i at its least point, wherever they entered it', (length) => {
    const cycle = range(length).map((index) => 100 + ((index * 7 + 3) % length));
    for (const lead of range(40)) {
      const watch = new CycleWatch(1);
      const path = [...range(lead), ...range(100).map((step) => cycle[(lead + step) % length])];
      expect(path.find((key) => watch.mustLeave(0, key))).toBe(100);
    }
  });
});

describe('the collector', () => {
  const challenge = makeChallenge(40, random);
  const curve = new Curve(challenge);
  const { points } = stints(challenge, random).next().value;
  const [point] = points;
  const negated = (text) => toHex(curve.order - fromHex(text));

  it('names a false point and its fault', () => {
    const { x, u, v } = curve.combine(1n, 1n);
    const reason = (wrong) => checkPoints(curve, [point, wrong])?.message;
    expect(checkPoints(curve, points)).toBeUndefined();
    expect(reason({ ...point, u: toHex(fromHex(point.u) ^ 1n) })).toMatch('Point 2 is false: its x is not that of');
    expect(reason({ x: '0', u: '0', v: '0' })).toMatch('its x is not that of');
    expect(reason({ ...point, v: toHex(fromHex(point.v) + curve.order) })).toMatch('not below the order');
    expect(reason({ x: toHex(x), u: toHex(u), v: toHex(v) })).toMatch('not distinguished');
  });

  it('takes neither a repeat nor a negation for a collision', () => {
    const again = [point, point, { ...point, u: negated(point.u), v: negated(point.v) }];
    expect(collect(curve, new Map(), again)).toEqual({ added: 1, logarithm: null });
  });
});

it('extrapolates from the birthday bound', () => {
  // √(π/4) · 2^56 steps, at 2^25 a second, in years of 31,557,600 seconds.
  expect(yearsToBreak(112, 2 ** 25)).toBeCloseTo(60.31, 2);
  expect(yearsToBreak(252, 1) / yearsToBreak(112, 1)).toBe(2 ** 70);
});
