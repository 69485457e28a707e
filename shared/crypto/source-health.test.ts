import { expect, test } from 'vitest';
import { range } from '../lists.ts';
import { seededRandom } from './random.ts';
import { testSource } from './source-health.ts';

const good = seededRandom('good');
const cycle = (period) => {
  const bytes = good(period);
  let next = 0;
  return (length) => Uint8Array.from(range(length), () => bytes[next++ % period]);
};

test.each([
  ['only zeros', (length) => new Uint8Array(length), 'is biased'],
  ['one stuck bit', (length) => good(length).map((byte) => byte | 4), 'is biased'],
  ['a few values', (length) => good(length).map((byte) => (byte & 15) * 17), 'is biased'],
  ['a counter', (length) => Uint8Array.from(range(length)), 'repeats itself'],
  ['a short cycle', cycle(1001), 'repeats itself'],
  ['the same bytes at each call', (length) => seededRandom('again')(length), 'repeats itself'],
])('a source with %s is refused', (_, source, fault) => {
  expect(() => testSource(source)).toThrow(fault);
});

test('good sources pass with different samples, and copies of one give the same', () => {
  const samples = range(50).map((device) => testSource(seededRandom(device)));
  expect(new Set(samples).size).toBe(50);
  expect(testSource(seededRandom(7))).toBe(samples[7]);
});
