import { getDiffieHellman } from 'node:crypto';
import { modPow } from 'bigint-crypto-utils';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../lists.ts';
import { fromBigEndian, toBigEndian } from './bytes.ts';
import { power } from './group.ts';
import { isSquare, MODP_PRIMES } from './modp-primes.ts';
import { modp2048, modp3072 } from './modp.ts';
import { challengeOf, drawNonces, prove, verifyProof } from './preimage-proof.ts';
import { seededRandom } from './random.ts';
import { bitLength, challengeScalar, randomScalar, SHORT_BITS, toBigints, toScalars } from './scalars.ts';

const random = seededRandom('modp');

test('isSquare agrees with Euler’s criterion', () => {
  const primes = fc.constantFrom(3n, 5n, 7n, 17n, 1019n, 2n ** 127n - 1n, 2n ** 255n - 19n);
  const values = fc.tuple(fc.bigInt(0n, 2n ** 200n), fc.bigInt(0n, 70n)).map(([value, twos]) => value << twos);
  const property = fc.property(primes, values, (prime, value) => {
    expect(isSquare(value, prime)).toBe(modPow(value, prime >> 1n, prime) === 1n);
  });
  fc.assert(property, { numRuns: 1000 });
});

describe.each([
  { group: modp2048, openssl: 'modp14' },
  { group: modp3072, openssl: 'modp15' },
])('$group.name', ({ group, openssl }) => {
  const prime = MODP_PRIMES[group.name];
  const field = group.scalars;

  test('has OpenSSL’s prime, and gives its powers of the generator', () => {
    const reference = getDiffieHellman(openssl);
    expect(prime).toBe(fromBigEndian(reference.getPrime()));
    expect(2n * field.order + 1n).toBe(prime);
    const expected = fromBigEndian(reference.generateKeys());
    expect(fromBigEndian(power(group, group.generator, fromBigEndian(reference.getPrivateKey())))).toBe(expected);
  });

  test('decodes squares below the prime, and nothing else', () => {
    const decodes = (value) => group.decode(toBigEndian(value, group.elementLength)) !== undefined;
    const squares = [1n, 2n, 4n, fromBigEndian(random(400)) ** 2n % prime];
    expect(squares.filter(decodes)).toEqual(squares);
    expect([0n, prime, prime + 1n, prime + 4n, ...squares.map((square) => prime - square)].filter(decodes)).toEqual([]);
  });

  test('fromUniform squares, and gives 4 in place of 0 or 1', () => {
    const mapped = (value) => group.fromUniform(toBigEndian(value, group.uniformLength))[0];
    expect([0n, 1n, prime - 1n, prime, 3n, (prime << 250n) + 5n].map(mapped)).toEqual([4n, 4n, 4n, 4n, 9n, 25n]);
  });

  test('refuses an exponent above its bound', () => {
    expect(() => group.powBase(group.generator, toScalars(field, [1n << 256n], 256))).toThrow('above its bound');
  });

  describe('the length of a challenge', () => {
    const witness = randomScalar(field, random, SHORT_BITS);
    const statement = (context) => ({
      label: 'ballot-proof',
      context: [context],
      witnesses: ['short'],
      equations: [{ image: [power(group, group.generator, witness, SHORT_BITS)], terms: [[group.generator, 0]] }],
    });

    test('is 256 bits, so the nonce drowns a short witness', () => {
      const lengths = range(12).map((context) => {
        const proven = statement(context);
        const proof = prove(group, proven, [witness], random);
        expect(verifyProof(group, proven, proof, random)).toBeUndefined();
        const challenge = challengeOf(group, proven, proof.subarray(0, group.elementLength));
        const [response] = toBigints(field, field.decode(proof.subarray(group.elementLength)));
        // Dividing by the challenge gives the witness plus noise that is far longer than the witness.
        expect(bitLength(response / challenge - witness)).toBeGreaterThan(SHORT_BITS + 110);
        return bitLength(challenge);
      });
      expect(Math.max(...lengths)).toBe(256);
    });

    test('cannot be more, since the response would then give the witness away', () => {
      const [nonce] = drawNonces(group, ['short'], random);
      const digest = random(96);
      const challenge = fromBigEndian(digest);
      expect(((nonce + challenge * witness) % field.order) / challenge).toBe(witness);
      for (const length of [31, 33, 96]) {
        expect(() => challengeScalar(field, digest.subarray(0, length))).toThrow('exactly 256 bits');
      }
    });
  });
});
