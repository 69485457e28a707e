import { describe, expect, it } from 'vitest';
import { range } from '@tabella/shared/lists';
import { seededCoins } from '../testing/coins.ts';
import { invert } from './inversion.ts';
import { matrixProduct } from './matrices.ts';
import { nttFor } from './ntt.ts';
import { karatsuba, schoolbook } from './polynomials.ts';
import { ternary, uniform } from './samplers.ts';
import { centre, decode, encode, pack, rescale, unpack } from './vectors.ts';

const coins = seededCoins('products');
const mod = (value, q) => ((value % q) + q) % q;

/** From the definition, and with no code of the toolbox. */
const definition = ({ n, q, wrap }, a, b) =>
  Int32Array.from(range(n), (k) =>
    a.reduce((sum, x, i) => mod(sum + (i > k ? wrap : 1) * x * b[(k - i + n) % n], q), 0),
  );

/** Random factors, and those that bring sums nearest to overflow. */
const factors = ({ n, q }) => [
  [uniform(q)(coins, n), uniform(q, 1 - q)(coins, n)],
  [new Int32Array(n).fill(q - 1), new Int32Array(n).fill(1 - q)],
];

describe('products of polynomials', () => {
  it.each([
    { n: 1, q: 7, wrap: -1 },
    { n: 65, q: 3, wrap: 1 },
    { n: 320, q: 590_921, wrap: -1 },
    { n: 439, q: 2048, wrap: 1 },
    { n: 1024, q: 1024, wrap: -1 },
  ])('schoolbook and Karatsuba, n = $n, q = $q', (ring) => {
    for (const [a, b] of factors(ring)) {
      const expected = definition(ring, a, b);
      expect(schoolbook(ring, a, b)).toEqual(expected);
      expect(karatsuba(ring, a, b)).toEqual(expected);
    }
  });

  it.each([
    { n: 8, q: 17 },
    { n: 256, q: 7681 },
    { n: 1024, q: 12_289 },
    { n: 16, q: 32_609 },
  ])('the NTT, n = $n, q = $q', ({ n, q }) => {
    const { forward, inverse, multiply } = nttFor(n, q);
    for (const [a, b] of factors({ n, q })) {
      expect(multiply(a, b)).toEqual(schoolbook({ n, q, wrap: -1 }, a, b));
      expect(inverse(forward(a))).toEqual(a);
    }
  });

  it('refuses a ring without an NTT, and sums that a double cannot hold', () => {
    expect(() => nttFor(320, 590_921)).toThrow('No NTT');
    expect(() => nttFor(512, 590_921)).toThrow('No NTT');
    const zero = new Int32Array(1024);
    expect(() => karatsuba({ n: 1024, q: 2 ** 24, wrap: 1 }, zero, zero)).toThrow('overflow');
    expect(() => matrixProduct(2 ** 24, zero, zero, 1024)).toThrow('overflow');
  });
});

describe('inversion', () => {
  it.each([2, 3, 9, 2048])('modulo %i', (q) => {
    const ring = { n: 439, q, wrap: 1 };
    const f = ternary(coins, ring.n, 146, 145);
    expect(schoolbook(ring, f, invert(ring, f))).toEqual(new Int32Array(ring.n).fill(1, 0, 1));
    expect(invert(ring, ternary(coins, ring.n, 146, 146))).toBeUndefined();
  });

  it('finds exactly the units of a small ring', () => {
    const ring = { n: 4, q: 3, wrap: -1 };
    const all = range(81).map((number) => Int32Array.from(number.toString(3).padStart(4, '0'), Number));
    for (const f of all) expect(invert(ring, f)).toEqual(all.find((g) => definition(ring, f, g).join() === '1,0,0,0'));
  });
});

it.each([
  [1, 1, 1],
  [1, 438, 5],
  [7, 13, 3],
  [4, 8, 1],
])('the product of matrices, %i × %i × %i', (rows, inner, columns) => {
  const q = 383_693;
  const right = uniform(q)(coins, inner * columns);
  for (const left of [uniform(q)(coins, rows * inner), uniform(2, -1)(coins, rows * inner)]) {
    const entry = (i, j) =>
      range(inner).reduce((sum, k) => mod(sum + left[i * inner + k] * right[k * columns + j], q), 0);
    expect([...matrixProduct(q, left, right, inner)]).toEqual(
      range(rows).flatMap((i) => range(columns).map((j) => entry(i, j))),
    );
  }
});

it('packs, rounds and centres', () => {
  expect([...unpack(Uint8Array.of(0x21, 0x43, 0x65), 12)]).toEqual([0x321, 0x654]);
  expect([...rescale(Int32Array.of(1920, 1921, 5760, 5761, -1), 7681, 2)]).toEqual([0, 1, 1, 0, 0]);
  expect([...centre(Int32Array.of(1023, 1024, -1025), 2048)]).toEqual([1023, -1024, 1023]);
  const message = coins.bytes(30);
  for (const width of [1, 4, 5, 16]) expect(pack(unpack(message, width), width)).toEqual(message);
  const noisy = (noise) =>
    decode(
      encode(message, 65_536, 5).map((x) => x + noise),
      65_536,
      5,
    );
  expect([noisy(-1024), noisy(1023)]).toEqual([message, message]);
  expect(noisy(1024)).not.toEqual(message);
});
