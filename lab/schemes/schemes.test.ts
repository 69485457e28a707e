import { describe, expect, it, vi } from 'vitest';
import { equalBytes } from '@tabella/shared/crypto/bytes';
import { range } from '@tabella/shared/lists';
import { mixWithLwe } from '../measure/trip-wires.ts';
import { deviation, seeded, seededCoins } from '../testing/coins.ts';
import { expandSeed } from '../toolbox/hashing.ts';
import { nttFor } from '../toolbox/ntt.ts';
import { karatsuba } from '../toolbox/polynomials.ts';
import { binomial } from '../toolbox/samplers.ts';
import { centre, rescale, subtract } from '../toolbox/vectors.ts';
import { SCHEMES } from './all.ts';
import { crossRound, reconcile as frodoReconcile } from './frodo-2016.ts';
import { hintsFor, reconcile as newHopeReconcile } from './newhope-reconciliation.ts';
import { fromTernary, toTernary } from './ntru-message.ts';
import { tripWireKem } from './trip-wire-kem.ts';
import * as lwe from './trip-wire-lwe.ts';

/** What a scheme rounds to get its secret is that secret and all the noise. The real functions still run. */
const seen = vi.hoisted(() => ({ decoded: [], reconciled: [] }));
vi.mock('../toolbox/vectors.ts', async (original) => {
  const real = await original();
  return { ...real, decode: (...args) => (seen.decoded.push(args), real.decode(...args)) };
});
vi.mock('./newhope-reconciliation.ts', async (original) => {
  const real = await original();
  return { ...real, reconcile: (...args) => (seen.reconciled.push(args[0]), real.reconcile(...args)) };
});

const coins = seededCoins('schemes');
const keys = {};
const keysOf = async (name) => (keys[name] ??= await SCHEMES[name].keygen(coins));

describe.each(Object.keys(SCHEMES))('%s', (name) => {
  const scheme = SCHEMES[name];

  it('gives both sides one secret, a new one each time, and another to a wrong key', async () => {
    const { publicKey, secretKey } = await keysOf(name);
    const [first, second] = [await scheme.encrypt(publicKey, coins), await scheme.encrypt(publicKey, coins)];
    expect(await scheme.decrypt(secretKey, first.ciphertext)).toEqual(first.secret);
    expect(await scheme.decrypt(secretKey, second.ciphertext)).toEqual(second.secret);
    expect(first.secret).toHaveLength(scheme.bytes.secret);
    expect(first.secret).not.toEqual(second.secret);

    // A second whole key of Regev's would take a second.
    const wrong = name === 'regev' ? secretKey.toReversed() : (await scheme.keygen(coins)).secretKey;
    if (name === 'rsa-3072') return expect(scheme.decrypt(wrong, first.ciphertext)).rejects.toThrow();
    const guess = scheme.decrypt(wrong, first.ciphertext);
    expect(guess.filter((byte, index) => byte === first.secret[index]).length).toBeLessThan(5);
  });
});

describe('noise is really added', () => {
  const variance = (width) => width ** 2 / (2 * Math.PI);
  const lastNoise = () => {
    const [noisy, q, width = 1] = seen.decoded.at(-1);
    return centre(subtract(q, noisy, rescale(rescale(noisy, q, 2 ** width), 2 ** width, q)), q);
  };
  // Kyber rounds to 11 bits, and to 3; Lizard drops 2 bits, and works modulo q/4.
  const [kyber11, kyber3] = [(7681 / 2048) ** 2 / 12, (7681 / 8) ** 2 / 12];

  // Leaving out the key's noise, or the sender's, would cut a deviation by far more than the 10% allowed.
  it.each([
    ['regev', 7616 * 2 * variance(3.63e-4 * 383_693)],
    ['lpr10', 2 * 320 * variance(35.77) ** 2],
    ['lp10', 2 * 320 * variance(35.77) ** 2],
    ['lp11', 2 * 256 * variance(8.35) ** 2],
    ['lizard', (128 * variance(1024 / 182) + 304 * 1.5) / 16],
    ['ring-lizard', (128 * variance(1024 / 154) + 128 * 1.5) / 16],
    ['kyber-2017', 2 * 768 * 2 * (2 + kyber11) + kyber3],
    ['trip-wire-lwe', 2 * 1024 * 4 ** 2],
  ])('%s decrypts through as much as its parameters give', async (name, expected) => {
    const { publicKey, secretKey } = await keysOf(name);
    const noise = [];
    while (noise.length < 1500) {
      SCHEMES[name].decrypt(secretKey, SCHEMES[name].encrypt(publicKey, coins).ciphertext);
      noise.push(...lastNoise());
    }
    expect(Math.abs(deviation(noise) / Math.sqrt(expected) - 1)).toBeLessThan(0.1);
  });

  it('kyber-2017 has noise beneath its rounding', async () => {
    const { publicKey, secretKey } = await keysOf('kyber-2017');
    const { forward, inverse, dot } = nttFor(256, 7681);
    const A = expandSeed(publicKey.seed, 9 * 256, 7681);
    const entry = (i, j) => A.subarray(256 * (3 * i + j), 256 * (3 * i + j + 1));
    const noiseIn = (compressed, row, secret) => [
      ...centre(subtract(7681, rescale(compressed, 2048, 7681), inverse(dot(row, secret))), 7681),
    ];

    const twin = seededCoins('r');
    const r = range(3).map(() => forward(binomial(4)(twin, 256)));
    const { c1 } = SCHEMES['kyber-2017'].encryptMessage(publicKey, new Uint8Array(32), seededCoins('r'));
    const inKey = range(3).flatMap((i) =>
      noiseIn(
        publicKey.b[i],
        range(3).map((j) => entry(i, j)),
        secretKey,
      ),
    );
    const inCiphertext = range(3).flatMap((j) =>
      noiseIn(
        c1[j],
        range(3).map((i) => entry(i, j)),
        r,
      ),
    );
    for (const noise of [inKey, inCiphertext])
      expect(Math.abs(deviation(noise) / Math.sqrt(2 + kyber11) - 1)).toBeLessThan(0.1);
  });

  it.each([
    ['frodo-2016', 32_768, 2 * 752 * 1.3229 ** 4],
    ['newhope', 12_289, 2 * 1024 * 8 ** 2],
  ])('the two sides of %s differ by as much as its parameters give', async (name, q, expected) => {
    const { publicKey, secretKey } = await keysOf(name);
    const last = (hints) =>
      name === 'newhope'
        ? seen.reconciled.at(-1)
        : seen.decoded.at(-1)[0].map((x, i) => (hints ? x - (hints[i] ? 512 : -512) : x));
    const noise = [];
    while (noise.length < 600) {
      const { ciphertext } = SCHEMES[name].encrypt(publicKey, coins);
      const bobs = last();
      SCHEMES[name].decrypt(secretKey, ciphertext);
      noise.push(...centre(subtract(q, bobs, last(ciphertext.hints)), q));
    }
    expect(Math.abs(deviation(noise) / Math.sqrt(expected) - 1)).toBeLessThan(0.1);
  });

  it.each(['ntru', 'ntru-ieee07'])('%s blinds its message with a small multiple of the key', async (name) => {
    const { publicKey, secretKey } = await keysOf(name);
    const c = SCHEMES[name].encryptMessage(publicKey, new Uint8Array(32), coins);
    const blurred = centre(karatsuba({ n: 439, q: 2048, wrap: 1 }, secretKey.f ?? secretKey, c), 2048);
    // Uniform numbers would have 591, and f·m alone 13 or 40.
    expect(deviation(centre(c, 2048))).toBeGreaterThan(550);
    expect(deviation(blurred)).toBeGreaterThan(35);
    expect(deviation(blurred)).toBeLessThan(75);
  });
});

it('lp11 fails about once in a hundred times', () => {
  const { lp11 } = SCHEMES;
  const trials = range(4).flatMap(() => {
    const { publicKey, secretKey } = lp11.keygen(coins);
    return range(400).map(() => {
      const { ciphertext, secret } = lp11.encrypt(publicKey, coins);
      return equalBytes(lp11.decrypt(secretKey, ciphertext), secret);
    });
  });
  const rate = trials.filter((agreed) => !agreed).length / trials.length;
  expect(rate).toBeGreaterThan(0.004);
  expect(rate).toBeLessThan(0.03);
});

it("sizes are those of the schemes' own papers", () => {
  expect(SCHEMES['kyber-2017'].bytes).toMatchObject({ publicKey: 1088, ciphertext: 1152 });
  expect(SCHEMES.newhope.bytes).toMatchObject({ publicKey: 1824, ciphertext: 2048 });
  expect(SCHEMES['trip-wire-lwe'].bytes.ciphertext).toBe(2144);
});

it('every message becomes a member of L(130, 130)', () => {
  for (const message of [0, 0xff, 0x0f].map((byte) => new Uint8Array(32).fill(byte)).concat([coins.bytes(32)])) {
    const m = toTernary(message, 439, coins);
    expect([1, -1, 0].map((value) => m.filter((x) => x === value).length)).toEqual([130, 130, 179]);
    expect(fromTernary(m)).toEqual(message);
  }
});

describe('reconciliation', () => {
  it("Frodo's agrees for every number, up to a quarter cell apart", () => {
    const v = Int32Array.from(range(32_768));
    const at = (distance) =>
      frodoReconcile(
        v.map((x) => x + distance),
        crossRound(v),
      );
    expect([-512, 512, -513, 513].map((distance) => equalBytes(at(distance), at(0)))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("NewHope's agrees while four errors sum to under 3q/4, and its bits are balanced", () => {
    const q = 12_289;
    let ones = 0;
    for (let round = 0; round < 20; round++) {
      const v = Int32Array.from(range(1024), () => coins.below(q));
      const hints = hintsFor(v, q, coins);
      const key = newHopeReconcile(v, hints, q);
      const apart = (distance) =>
        newHopeReconcile(
          v.map((x) => (x + q + (coins.bits(1) ? distance : -distance)) % q),
          hints,
          q,
        );
      expect(apart(2303)).toEqual(key);
      expect(apart(3072)).not.toEqual(key);
      ones += [...key]
        .map((byte) => byte.toString(2))
        .join('')
        .replaceAll('0', '').length;
    }
    expect(Math.abs(ones - 2560)).toBeLessThan(125);
  });
});

describe('trip-wire-lwe', () => {
  it('gives an unrelated secret for a ciphertext that was changed by less than its noise', async () => {
    const { publicKey, secretKey } = await keysOf('trip-wire-lwe');
    const { ciphertext, secret } = lwe.tripWireLwe.encrypt(publicKey, coins);
    const secrets = [0, 2046, 2142].map((place) =>
      lwe.tripWireLwe.decrypt(secretKey, ciphertext.with(place, ciphertext[place] ^ 1)),
    );
    expect(new Set([secret, ...secrets].map(String)).size).toBe(4);
  });

  it('opens a summed key only with every share, through noise that has grown with them', () => {
    const pairs = range(3).map(() => tripWireKem.keyPair(coins.bytes(32)));
    const { encapsulate, decapsulate, coinsLength } = tripWireKem.repetition;
    const made = encapsulate(
      pairs.map(({ publicKey }) => publicKey),
      range(12).map(() => coins.bytes(coinsLength(3))),
    );
    const open = (count) =>
      decapsulate(
        pairs.slice(0, count).map(({ secretKey }) => secretKey),
        made.map(({ ciphertext }) => ciphertext),
      );
    expect(open(2)[0]).not.toEqual(made[0].secret);
    expect(open(3)).toEqual(made.map(({ secret }) => secret));
    const noise = seen.decoded.slice(-12).flatMap(([noisy]) => [...centre(noisy, 4096)]);
    expect(Math.abs(deviation(noise) / Math.sqrt(3 * 2 * 1024 * 16) - 1)).toBeLessThan(0.1);
    expect(() =>
      encapsulate(
        range(5).map(() => pairs[0].publicKey),
        [],
      ),
    ).toThrow('too noisy');
  });

  it('carries votes and trip wires through the real mixing code', async () => {
    expect(await mixWithLwe(seeded('mix'))).toMatchObject({
      layers: 5,
      recovered: 6,
      tripWiresMissing: 0,
      layerBytes: 2144 + 16,
      onionBytes: 5 * 2160 + 2,
    });
  });
});
