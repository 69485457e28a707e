import { describe, expect, it } from 'vitest';
import { concat, toHex, toLittleEndian } from './bytes.ts';
import { KemName } from './kem.ts';
import { PORTABLE_KEMS, portableKem } from './kems.ts';
import { seededRandom } from './random.ts';
import { SMALL_ORDER_POINTS, testKemVectors } from './testing/kem-vectors.ts';

const random = seededRandom('kem');
const withEnd = (bytes, end) => concat([bytes.subarray(0, -end.length), end]);

describe('the portable KEMs', () => testKemVectors((name) => PORTABLE_KEMS[name]));

it.each(KemName.options)('%s opens its own ciphertexts and no others, and refuses wrong lengths', (name) => {
  const kem = portableKem(name);
  const { publicKey, secretKey } = kem.keyPair(random(32));
  const [{ ciphertext, secret }] = kem.encapsulate(publicKey, [random(kem.coinsLength)]);
  expect([publicKey.length, ciphertext.length]).toEqual([kem.publicKeyLength, kem.ciphertextLength]);

  const changed = [0, ciphertext.length - 1].map((index) => ciphertext.with(index, ciphertext[index] ^ 0x80));
  const [short, same, ...others] = kem.decapsulate(secretKey, [ciphertext.subarray(1), ciphertext, ...changed]);
  expect([short, same]).toEqual([undefined, secret]);
  expect(new Set([secret, ...others].map(toHex)).size).toBe(3);

  expect(() => kem.keyPair(random(31))).toThrow(/seed/);
  expect(() => kem.encapsulate(publicKey, [random(kem.coinsLength + 1)])).toThrow(/Coins/);
  expect(() => kem.encapsulate(publicKey.subarray(1), [])).toThrow(/public key/);
});

it.each([
  ['x-wing', 1152],
  ['ml-kem-1024', 1536],
])('%s refuses a key whose first or last coefficient is not reduced', (name, end) => {
  const kem = portableKem(name);
  const { publicKey } = kem.keyPair(random(32));
  const first = (value) => publicKey.with(0, value & 0xff).with(1, value >> 8);
  const last = (value) => publicKey.with(end - 2, (value & 0xf) << 4).with(end - 1, value >> 4);
  expect([first(3328), last(3328), first(3329), last(3329)].map(kem.isPublicKey)).toEqual([true, true, false, false]);
});

it('X-Wing refuses a point of small order, as a key and in a ciphertext, and a key that is not canonical', () => {
  const kem = portableKem('x-wing');
  const { publicKey, secretKey } = kem.keyPair(random(32));
  const [{ ciphertext }] = kem.encapsulate(publicKey, [random(64)]);
  for (const point of SMALL_ORDER_POINTS) {
    expect(kem.isPublicKey(withEnd(publicKey, point))).toBe(false);
    expect(kem.decapsulate(secretKey, [withEnd(ciphertext, point)])).toEqual([undefined]);
  }
  const spellings = [9n, 9n + 2n ** 255n - 19n, 9n + 2n ** 255n].map((u) => withEnd(publicKey, toLittleEndian(u, 32)));
  expect(spellings.map(kem.isPublicKey)).toEqual([true, false, false]);
});
