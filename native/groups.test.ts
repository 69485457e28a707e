import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { concat, fromHex, toHex, toLittleEndian } from '@tabella/shared/crypto/bytes';
import { GROUP_NAMES } from '@tabella/shared/crypto/group';
import { seededRandom } from '@tabella/shared/crypto/random';
import { joinScalars, randomScalars, toScalars } from '@tabella/shared/crypto/scalars';
import { range } from '@tabella/shared/lists';
import { hasPublicData, readPublicJson } from '@tabella/shared/testing/public-data';
import { describeWithAddon, native, natives } from './testing/addon.ts';

const random = seededRandom('groups');

for (const name of GROUP_NAMES) {
  describeWithAddon(`${name} in both back ends`, () => {
    const portable = portableBackend.group(name);
    const field = portable.scalars;
    const numRuns = name === 'ristretto255' ? 25 : 6;

    /** Runs the same computation in both back ends. */
    function agree(compute) {
      const [expected, ...actual] = [portableBackend, ...natives].map((backend) => {
        const group = backend.group(name);
        const result = compute(group);
        if (result === undefined) return undefined;
        return { length: result.length, bits: result.bits, hex: toHex(result.bytes ?? group.encode(result)) };
      });
      expect(actual).toEqual(natives.map(() => expected));
      return expected;
    }

    const someElements = (count) => portable.encode(portable.fromUniform(random(count * portable.uniformLength)));
    const element = fc.constantFrom(portable.identity, portable.generator, ...range(6).map(() => someElements(1)));
    const elements = (length) => fc.array(element, { minLength: length, maxLength: length }).map(concat);
    const scalars = (length) =>
      fc.constantFrom(2, 4, 5, 64, 128, 256, 640, field.bits).chain((bits) => {
        const max = bits < field.bits ? (1n << BigInt(bits)) - 1n : field.order - 1n;
        const value = fc.oneof(fc.constantFrom(0n, 1n, 3n, max), fc.bigInt(0n, max));
        return fc.array(value, { minLength: length, maxLength: length }).map((all) => toScalars(field, all, bits));
      });
    const LENGTHS = fc.constantFrom([0, 0], [1, 0], [0, 1], [1, 1], [1, 3], [3, 1], [3, 3]);
    const pairs = (left, right) => LENGTHS.chain(([one, other]) => fc.tuple(left(one), right(other)));
    const forAll = (arbitrary, check, runs = numRuns) =>
      fc.assert(
        fc.property(arbitrary, (value) => void check(value)),
        { numRuns: runs },
      );

    test.each(['add', 'subtract', 'multiply'])('scalars: %s', (operation) => {
      forAll(pairs(scalars, scalars), ([left, right]) => agree((group) => group.scalars[operation](left, right)), 100);
    });

    test.each(['sum', 'runningProducts'])('scalars: %s', (operation) => {
      forAll(fc.nat(6).chain(scalars), (values) => agree((group) => group.scalars[operation](values)), 100);
    });

    test('scalars: reduce', () => {
      for (const size of [1, 16, 32, field.byteLength - 1, field.byteLength, field.byteLength + 32]) {
        const bytes = concat([random(5 * size), new Uint8Array(size), new Uint8Array(size).fill(255)]);
        agree((group) => group.scalars.reduce(bytes, size));
      }
    });

    test('scalars: only whole values below the order decode', () => {
      const decodes = (bytes) => agree((group) => group.scalars.decode(bytes)) !== undefined;
      const spell = (...values) => concat(values.map((value) => toLittleEndian(value, field.byteLength)));
      expect([spell(), spell(0n, field.order - 1n)].map(decodes)).toEqual([true, true]);
      const highest = (1n << BigInt(8 * field.byteLength)) - 1n;
      const bad = [spell(field.order), spell(1n, field.order + 1n), spell(highest), spell(1n, 1n).subarray(1)];
      expect(bad.filter(decodes)).toEqual([]);
    });

    test('the same bytes decode, and encode to themselves', () => {
      const candidates = [...range(80).map(() => random(portable.elementLength)), portable.identity, new Uint8Array()];
      const decoded = candidates.filter((bytes) => {
        const result = agree((group) => group.decode(bytes));
        if (result) expect(result.hex).toBe(toHex(bytes));
        return result;
      });
      expect(decoded.length).toBeGreaterThan(2);
      expect(decoded.length).toBeLessThan(70);

      const outside = candidates.find((bytes) => !decoded.includes(bytes));
      for (const bytes of [concat([someElements(2), outside]), someElements(2).subarray(1)]) {
        expect(agree((group) => group.decode(bytes))).toBeUndefined();
      }
    });

    test('encodeSquares', () => {
      const check = (bytes) => {
        const values = portable.decode(bytes);
        const expected = toHex(portable.encode(portable.multiply(values, values)));
        expect(agree((group) => ({ bytes: group.encodeSquares(group.decode(bytes)) })).hex).toBe(expected);
      };
      forAll(fc.nat(4).chain(elements), check);
      check(concat([someElements(130), portable.identity, someElements(130)]));
    });

    test('fromUniform', () => {
      const size = portable.uniformLength;
      const one = Uint8Array.from({ length: size }, (_, index) => Number(index === size - 1));
      const bytes = concat([random(20 * size), new Uint8Array(size), one, new Uint8Array(size).fill(255)]);
      agree((group) => group.fromUniform(bytes));
      // Long runs of ones and zeros make the carries that random values never do.
      const runs = fc.array(fc.tuple(fc.constantFrom(0, 255), fc.nat(size), fc.nat(size)), { maxLength: 4 });
      forAll(
        runs.map((all) => all.reduce((pattern, run) => pattern.fill(...run), one.slice())),
        (pattern) => agree((group) => group.decode(group.encode(group.fromUniform(pattern)))),
        100,
      );
    });

    test('slice, select, join and product', () => {
      forAll(fc.tuple(elements(5), fc.nat(5), fc.nat(5), fc.array(fc.nat(4))), ([bytes, start, end, indices]) => {
        const part = (group) => group.slice(group.decode(bytes), start, end);
        agree(part);
        agree((group) => group.product(part(group)));
        agree((group) => group.join([part(group), group.select(group.decode(bytes), Uint32Array.from(indices))]));
      });
    });

    test.each(['multiply', 'divide'])('%s', (operation) => {
      forAll(
        pairs(elements, elements),
        ([left, right]) => agree((group) => group[operation](group.decode(left), group.decode(right))),
        25,
      );
    });

    test.each(['pow', 'powUnsafe'])('%s', (operation) => {
      forAll(pairs(elements, scalars), ([bases, powers]) =>
        agree((group) => group[operation](group.decode(bases), powers)),
      );
      const small = toScalars(field, range(40).map(BigInt));
      agree((group) => group[operation](group.decode(group.generator), small));
      const full = randomScalars(field, random, 1);
      const base = someElements(1);
      agree((group) => group[operation](group.decode(base), full));
    });

    test('powBase, before and after it has a table', () => {
      const base = someElements(1);
      const check = (powers) => agree((group) => group.powBase(base, powers));
      check(randomScalars(field, random, 1));
      check(randomScalars(field, random, 70, 256));
      check(randomScalars(field, random, 1));
      forAll(fc.nat(3).chain(scalars), check);
    });

    test('powBase of a long vector, with every kind of digit', () => {
      const repeated = (digit) => range(36).reduce((value) => (value << 7n) | digit, 0n);
      const edges = [0n, 1n, field.order - 1n, 1n << 252n, ...[1n, 63n, 64n, 65n, 127n].map(repeated)];
      const powers = joinScalars([
        toScalars(field, edges),
        randomScalars(field, random, name === 'ristretto255' ? 200 : 30, 256),
      ]);
      agree((group) => group.powBase(group.generator, powers));
    });

    test.each(['multiExp', 'multiExpUnsafe'])('%s', (operation) => {
      const check = ([bases, powers]) => agree((group) => group[operation](group.decode(bases), powers));
      forAll(
        fc.nat(4).chain((length) => fc.tuple(elements(length), scalars(length))),
        check,
      );
      check([someElements(2), randomScalars(field, random, 2)]);
      check([someElements(260), randomScalars(field, random, 260, 32)]);
    });

    test.each(['multiExp', 'multiExpUnsafe'])('%s of many chunks adds up the logarithms', (operation) => {
      const group = native.group(name);
      const count = name === 'ristretto255' ? 17_000 : 2500;
      const [logarithms, powers] = [16, 128].map((bits) => randomScalars(group.scalars, random, count, bits));
      const result = group[operation](group.powBase(group.generator, logarithms), powers);
      const expected = portable.powBase(group.generator, field.sum(field.multiply(logarithms, powers)));
      expect(group.encode(result)).toEqual(portable.encode(expected));
    });

    test('misuse throws in both', () => {
      for (const group of [portable, native.group(name)]) {
        const [two, three] = [2, 3].map((count) => group.decode(someElements(count)));
        const [single, triple] = [1, 3].map((count) => randomScalars(field, random, count));
        const misuses = [
          () => group.multiply(two, three),
          () => group.divide(three, two),
          () => group.pow(two, triple),
          () => group.powUnsafe(two, triple),
          () => group.multiExp(two, single),
          () => group.multiExpUnsafe(two, single),
          () => group.select(two, Uint32Array.of(2)),
          () => group.fromUniform(new Uint8Array(7)),
          () => group.powBase(new Uint8Array(group.elementLength).fill(255), single),
          () => group.powBase(someElements(3), triple),
          () => group.scalars.add(triple, randomScalars(field, random, 2)),
          () => group.scalars.reduce(new Uint8Array(7), 2),
        ];
        for (const misuse of misuses) expect(misuse, String(misuse)).toThrow();
      }
    });
  });
}

describe.skipIf(!hasPublicData)('the vectors of RFC 9496', () => {
  describeWithAddon('in the addon', () => {
    const vectors = () => readPublicJson('vectors', 'ristretto255.json');

    test('multiples of the generator', () => {
      const group = native.group('ristretto255');
      const { multiplesOfGenerator } = vectors();
      const powers = toScalars(group.scalars, range(multiplesOfGenerator.length).map(BigInt));
      expect(toHex(group.encode(group.powBase(group.generator, powers)))).toBe(multiplesOfGenerator.join(''));
    });

    test('invalid encodings', () => {
      const { invalidEncodings } = vectors();
      expect(invalidEncodings.length).toBeGreaterThan(20);
      expect(invalidEncodings.filter(({ encoding }) => native.group('ristretto255').decode(fromHex(encoding)))).toEqual(
        [],
      );
    });

    test('derivation from uniform bytes', () => {
      const group = native.group('ristretto255');
      const cases = vectors().fromUniformBytes;
      const derived = group.fromUniform(fromHex(cases.map(({ input }) => input).join('')));
      expect(toHex(group.encode(derived))).toBe(cases.map(({ output }) => output).join(''));
    });
  });
});
