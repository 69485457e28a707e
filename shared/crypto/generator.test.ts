import { createCipheriv } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { range } from '../lists.ts';
import { concat, split, toBigEndian, toHex, utf8 } from './bytes.ts';
import { deviceGenerator, fortuna } from './generator.ts';
import { hash } from './hash.ts';
import { platform as node } from './platform.node.ts';
import { platform as web } from './platform.web.ts';
import { seededRandom } from './random.ts';

afterEach(() => vi.unstubAllGlobals());

const seed = utf8('seed');
const stuck = (length) => new Uint8Array(length);

/** Counter mode from the bare cipher. */
function blocks(key, first, count) {
  const counters = concat(range(count, first).map((counter) => toBigEndian(BigInt(counter), 16)));
  return new Uint8Array(createCipheriv('aes-256-ecb', key, null).update(counters));
}

test('output is AES of a counter, and the two blocks after a request are the next key', () => {
  const { random, reseed } = fortuna(seed);
  const key = hash('private', 'generator', new Uint8Array(32), seed);
  expect(random(20)).toEqual(blocks(key, 1, 2).slice(0, 20));
  const second = blocks(key, 3, 2);
  expect(random(16)).toEqual(blocks(second, 5, 1));
  reseed(utf8('more'));
  expect(random(16)).toEqual(blocks(hash('private', 'generator', blocks(second, 6, 2), utf8('more')), 9, 1));
});

test('a long request changes its key after each mebibyte', () => {
  const { random } = fortuna(seed);
  const inPieces = concat([random(2 ** 20), random(5)]);
  expect(toHex(fortuna(seed).random(2 ** 20 + 5))).toBe(toHex(inPieces));
});

test.each([0n, 2n ** 32n - 1n, 2n ** 64n - 2n])('a browser and Node give one stream from the counter %d', (counter) => {
  const input = [seededRandom('key')(32), toBigEndian(counter, 16), 75];
  expect(web.aesCtrStream(...input)).toEqual(node.aesCtrStream(...input));
});

test("the system's source goes into every request", () => {
  const outputs = range(4).map((changed) => {
    let calls = 0;
    const { random } = deviceGenerator((length) => stuck(length).fill(Number(calls++ === changed)));
    return range(2).map(() => toHex(random(16)));
  });
  expect(new Set(outputs.map(([first]) => first)).size).toBe(3);
  expect(new Set(outputs.map(([, second]) => second)).size).toBe(4);
});

test("with a system's source that is stuck, seeds still set devices apart, and nothing repeats", () => {
  const drawn = range(20).flatMap((device) => {
    const { random, reseed } = deviceGenerator(stuck);
    reseed(utf8(`events on device ${device}`));
    return range(5).flatMap(() => split(random(32), 16).map(toHex));
  });
  expect(new Set(drawn).size).toBe(200);
});

test('without getRandomValues there is no generator', () => {
  vi.stubGlobal('crypto', {});
  expect(() => deviceGenerator()).toThrow('getRandomValues');
});
