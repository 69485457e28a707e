import { describe, expect, test } from 'vitest';
import { range } from '../lists.ts';
import { hasPublicData, readPublicJson } from '../testing/public-data.ts';
import { concat, fromHex, toHex } from './bytes.ts';
import { ristretto255 as group } from './ristretto255.ts';
import { toScalars } from './scalars.ts';

describe.skipIf(!hasPublicData)('the vectors of RFC 9496', () => {
  const vectors = () => readPublicJson('vectors', 'ristretto255.json');

  test('multiples of the generator, by every way of computing them', () => {
    const multiples = vectors().multiplesOfGenerator;
    expect(multiples).toHaveLength(16);
    const exponents = toScalars(group.scalars, range(16).map(BigInt));
    const g = group.decode(group.generator);
    const ways = [
      group.powBase(group.generator, exponents),
      group.pow(g, exponents),
      group.powUnsafe(g, exponents),
      group.join(range(16).map((count) => group.product(group.select(g, new Uint32Array(count))))),
      group.decode(fromHex(multiples.join(''))),
    ];
    for (const elements of ways) expect(toHex(group.encode(elements))).toBe(multiples.join(''));
  });

  test('invalid encodings are refused, alone and among valid ones', () => {
    const { invalidEncodings } = vectors();
    expect(invalidEncodings.length).toBeGreaterThan(20);
    for (const { encoding, reason } of invalidEncodings) {
      expect(group.decode(fromHex(encoding)), reason).toBeUndefined();
      expect(group.decode(concat([group.generator, fromHex(encoding), group.generator])), reason).toBeUndefined();
    }
  });

  test('elements from uniform bytes', () => {
    const cases = vectors().fromUniformBytes;
    expect(cases.length).toBeGreaterThan(6);
    const elements = group.fromUniform(fromHex(cases.map(({ input }) => input).join('')));
    expect(toHex(group.encode(elements))).toBe(cases.map(({ output }) => output).join(''));
  });
});
