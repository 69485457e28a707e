/** ML-KEM-1024 (FIPS 203), and X-Wing, which is ML-KEM-768 with X25519. */
import { sha3_256 } from '@noble/hashes/sha3.js';
import { ml_kem1024, ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { platform } from '#platform';
import { at, present } from '../lists.ts';
import { concat, fromLittleEndian, utf8 } from './bytes.ts';
import type { KemPrimitive } from './kem.ts';

const MODULUS = 3329;
const MATRIX_SEED_LENGTH = 32;

/** The modulus check of FIPS 203, 7.2: every 12-bit coefficient is reduced. */
function hasReducedCoefficients(key: Uint8Array): boolean {
  for (let offset = 0; offset < key.length - MATRIX_SEED_LENGTH; offset += 3) {
    const pair = at(key, offset) | (at(key, offset + 1) << 8) | (at(key, offset + 2) << 16);
    if ((pair & 0xfff) >= MODULUS || pair >> 12 >= MODULUS) return false;
  }
  return true;
}

export const mlKem1024: KemPrimitive = {
  name: 'ml-kem-1024',
  publicKeyLength: 1568,
  ciphertextLength: 1568,
  coinsLength: 32,
  keyCoinsLength: 64,
  generate: (coins) => ml_kem1024.keygen(coins),
  isPublicKey: hasReducedCoefficients,
  encapsulate: (publicKey, coins) =>
    coins.map((message) => {
      const { cipherText, sharedSecret } = ml_kem1024.encapsulate(publicKey, message);
      return { ciphertext: cipherText, secret: sharedSecret };
    }),
  decapsulate: (secretKey, ciphertexts) =>
    ciphertexts.map((ciphertext) => ml_kem1024.decapsulate(ciphertext, secretKey)),
};

const LATTICE = { publicKey: 1184, secretKey: 2400, ciphertext: 1088, coins: 32, keyCoins: 64 };
const CURVE_LENGTH = 32;
const CURVE_PRIME = 2n ** 255n - 19n;
const CURVE_A = 486662n;
const X_WING_LABEL = utf8('\\.//^\\');

const cut = (bytes: Uint8Array, length: number) => [bytes.subarray(0, length), bytes.subarray(length)] as const;
const combine = (...parts: Uint8Array[]): Uint8Array => sha3_256(concat([...parts, X_WING_LABEL]));

/** The double of a point of Curve25519 or its twist, by its first coordinate as a fraction. */
function doubled([x, z]: readonly [bigint, bigint]): [bigint, bigint] {
  return [(x * x - z * z) ** 2n % CURVE_PRIME, (4n * x * z * (x * x + CURVE_A * x * z + z * z)) % CURVE_PRIME];
}

/** X25519 clears the cofactor 8, so it gives zero for just those points that three doublings take to infinity. */
function isCurveKey(point: Uint8Array): boolean {
  const x = fromLittleEndian(point);
  return x < CURVE_PRIME && doubled(doubled(doubled([x, 1n])))[1] !== 0n;
}

/**
 * Not noble's X-Wing, which derives the whole key pair again for each ciphertext. The secret key is the expanded one:
 * ML-KEM's, then X25519's. The draft hashes the seed to `generate`'s coins just as `checkedKem` does.
 */
export const xWing: KemPrimitive = {
  name: 'x-wing',
  publicKeyLength: LATTICE.publicKey + CURVE_LENGTH,
  ciphertextLength: LATTICE.ciphertext + CURVE_LENGTH,
  coinsLength: LATTICE.coins + CURVE_LENGTH,
  keyCoinsLength: LATTICE.keyCoins + CURVE_LENGTH,

  generate(coins) {
    const [latticeCoins, scalar] = cut(coins, LATTICE.keyCoins);
    const { publicKey, secretKey } = ml_kem768.keygen(latticeCoins);
    return {
      publicKey: concat([publicKey, platform.x25519Key(scalar).publicKey]),
      secretKey: concat([secretKey, scalar]),
    };
  },

  isPublicKey(bytes) {
    const [latticeKey, point] = cut(bytes, LATTICE.publicKey);
    return hasReducedCoefficients(latticeKey) && isCurveKey(point);
  },

  encapsulate(publicKey, coins) {
    const [latticeKey, point] = cut(publicKey, LATTICE.publicKey);
    return coins.map((both) => {
      const [message, scalar] = cut(both, LATTICE.coins);
      const { cipherText, sharedSecret } = ml_kem768.encapsulate(latticeKey, message);
      const ephemeral = platform.x25519Key(scalar);
      const agreed = present(ephemeral.agree(point), 'an X25519 secret');
      return {
        ciphertext: concat([cipherText, ephemeral.publicKey]),
        secret: combine(sharedSecret, agreed, ephemeral.publicKey, point),
      };
    });
  },

  decapsulate(secretKey, ciphertexts) {
    const [latticeKey, scalar] = cut(secretKey, LATTICE.secretKey);
    const own = platform.x25519Key(scalar);
    return ciphertexts.map((both) => {
      const [ciphertext, point] = cut(both, LATTICE.ciphertext);
      const agreed = own.agree(point);
      return agreed && combine(ml_kem768.decapsulate(ciphertext, latticeKey), agreed, point, own.publicKey);
    });
  },
};
