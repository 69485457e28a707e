import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equalBytes, utf8 } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { CHUNK_LENGTH, packParcel, unpackParcel } from './parcel.ts';

const random = seededRandom('parcels');
const key = random(32);
const address = { batch: 'b', task: 'verifyShuffle', direction: 'output', parcel: 'p' };
const pack = (value, at = address) => [...packParcel(key, at, value)];
const unpack = (chunks, at = address, under = key) => unpackParcel(under, at, async (position) => chunks[position]);

describe('a parcel', () => {
  test('gives back any plain value', async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.constantFrom(undefined, null, true), fc.integer(), fc.string({ unit: 'binary' }), fc.uint8Array()),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.dictionary(fc.string(), tie('value'), { maxKeys: 4, noNullPrototype: true }),
      ),
    }));
    await fc.assert(fc.asyncProperty(value, async (given) => void expect(await unpack(pack(given))).toEqual(given)));
  });

  test.each([
    [CHUNK_LENGTH, 2],
    [CHUNK_LENGTH + 1, 3],
  ])('cuts %i bytes into %i chunks', async (length, count) => {
    const bytes = Uint8Array.from({ length }, (_, index) => index % 251);
    const chunks = pack({ bytes });
    expect(chunks).toHaveLength(count);
    expect(equalBytes((await unpack(chunks)).bytes, bytes)).toBe(true);
  });

  test.each([[1n], [new Map()], [new Uint32Array(1)], [NaN]])('refuses %o, which it would not give back', (value) => {
    expect(() => pack({ value })).toThrow(TypeError);
  });

  test('shows neither its texts nor its bytes', () => {
    expect(Buffer.concat(pack({ secret: 'secret', bytes: utf8('secret') })).includes('secret')).toBe(false);
  });

  const value = [random(8), random(8)];

  test.each([{ batch: 'c' }, { task: 'shuffle' }, { direction: 'input' }, { parcel: 'q' }])(
    'takes no chunk from %o',
    async (change) => {
      const foreign = pack(value, { ...address, ...change });
      await expect(unpack(foreign)).rejects.toThrow('not authentic');
      await expect(unpack(pack(value).with(2, foreign[2]))).rejects.toThrow('not authentic');
    },
  );

  test('does not open under another key, reordered, changed or cut short', async () => {
    const [outline, first, second] = pack(value);
    await expect(unpack([outline, first, second], address, random(32))).rejects.toThrow('not authentic');
    await expect(unpack([outline, second, first])).rejects.toThrow('not authentic');
    await expect(unpack([outline, first, second.with(35, second[35] ^ 1)])).rejects.toThrow('not authentic');
    await expect(unpack([outline, first])).rejects.toThrow('incomplete');
  });
});
