/** The published answers, which every back end must give. */
import { createCipheriv } from 'node:crypto';
import { expect, it } from 'vitest';
import { range } from '../../lists.ts';
import { hasPublicData, readPublicJson } from '../../testing/public-data.ts';
import { concat, fromBigEndian, fromHex, toBigEndian, toHex } from '../bytes.ts';
import { expand } from '../hash.ts';
import { checkedKem } from '../kems.ts';

/** NIST's AES-256 CTR_DRBG without derivation function, from which the known answers draw. */
function nistGenerator(seed) {
  let state = new Uint8Array(48);
  const draw = (length, provided = new Uint8Array(48)) => {
    const counter = toBigEndian(fromBigEndian(state.subarray(32)) + 1n, 16);
    const blocks = new Uint8Array(16 * Math.ceil(length / 16));
    const stream = createCipheriv('aes-256-ctr', state.subarray(0, 32), counter).update(concat([blocks, provided]));
    state = new Uint8Array(stream.subarray(blocks.length));
    return new Uint8Array(stream.subarray(0, length));
  };
  draw(0, seed);
  return draw;
}

function nistCases(file, parameterSet) {
  const groups = readPublicJson('vectors', file).testGroups.filter((group) => group.parameterSet === parameterSet);
  const cases = groups.flatMap((group) => group.tests.map((test) => ({ ...group, ...test })));
  expect(cases.length).toBeGreaterThanOrEqual(3);
  return cases;
}

const hex = (...values) => values.map((value) => (typeof value === 'string' ? value.toLowerCase() : toHex(value)));

/** `primitiveOf` gives a back end's `KemPrimitive` for a name. */
export function testKemVectors(primitiveOf) {
  const test = it.skipIf(!hasPublicData);

  test('X-Wing gives the answers of its draft', () => {
    const kem = checkedKem(primitiveOf('x-wing'));
    const vectors = readPublicJson('vectors', 'x-wing.json');
    expect(vectors).toHaveLength(3);
    for (const { seed, eseed, pk, ct, ss } of vectors) {
      const { publicKey, secretKey } = kem.keyPair(fromHex(seed));
      const [{ ciphertext, secret }] = kem.encapsulate(publicKey, [fromHex(eseed)]);
      expect(hex(publicKey, ciphertext, secret, ...kem.decapsulate(secretKey, [ciphertext]))).toEqual([pk, ct, ss, ss]);
    }
  });

  test("ML-KEM-1024 gives NIST's answers, for changed ciphertexts too", () => {
    const kem = primitiveOf('ml-kem-1024');
    for (const { d, z, ek, dk } of nistCases('ML-KEM-keyGen-FIPS203.json', 'ML-KEM-1024')) {
      const { publicKey, secretKey } = kem.generate(fromHex(d + z));
      expect(hex(publicKey, secretKey)).toEqual(hex(ek, dk));
    }
    for (const { ek, dk, m, c, k } of nistCases('ML-KEM-encapDecap-FIPS203.json', 'ML-KEM-1024')) {
      expect(hex(...kem.decapsulate(fromHex(dk), [fromHex(c)]))).toEqual(hex(k));
      if (!m) continue;
      const [{ ciphertext, secret }] = kem.encapsulate(fromHex(ek), [fromHex(m)]);
      expect(hex(ciphertext, secret)).toEqual(hex(c, k));
    }
  });

  test("FrodoKEM-976 gives its makers' answers", () => {
    const kem = primitiveOf('frodokem-976');
    const vectors = readPublicJson('vectors', 'frodokem.json')['FrodoKEM-976-SHAKE'];
    for (const { seed, ss, pkShake256_16, skShake256_16, ctShake256_16 } of range(3).map((index) => vectors[index])) {
      const draw = nistGenerator(fromHex(seed));
      const { publicKey, secretKey } = kem.generate(draw(kem.keyCoinsLength));
      const [{ ciphertext, secret }] = kem.encapsulate(publicKey, [draw(kem.coinsLength)]);
      const digests = [publicKey, secretKey, ciphertext].map((bytes) => expand(bytes, 16));
      expect(hex(...digests, secret, ...kem.decapsulate(secretKey, [ciphertext]))).toEqual(
        hex(pkShake256_16, skShake256_16, ctShake256_16, ss, ss),
      );
    }
  });
}

const PRIME = 2n ** 255n - 19n;

/** Every u-coordinate of small order, on the curve or its twist, in every spelling below 2^256. */
export const SMALL_ORDER_POINTS = [
  0n,
  1n,
  PRIME - 1n,
  PRIME,
  PRIME + 1n,
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
].flatMap((u) => [u, u + 2n ** 255n].map((value) => toBigEndian(value, 32).reverse()));
