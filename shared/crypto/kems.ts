import { frodoKem976 } from './frodokem.ts';
import { expand } from './hash.ts';
import { KEM_SEED_LENGTH, KemName, type Kem, type KemPrimitive } from './kem.ts';
import { mlKem1024, xWing } from './ml-kem.ts';

export const PORTABLE_KEMS: Record<KemName, KemPrimitive> = {
  'x-wing': xWing,
  'ml-kem-1024': mlKem1024,
  'frodokem-976': frodoKem976,
};

/** Adds the checks, which are thereby the same for every back end. */
export function checkedKem(primitive: KemPrimitive): Kem {
  const { name, publicKeyLength, ciphertextLength, coinsLength } = primitive;
  const isPublicKey = (bytes: Uint8Array): boolean => bytes.length === publicKeyLength && primitive.isPublicKey(bytes);
  const isWhole = (ciphertext: Uint8Array): boolean => ciphertext.length === ciphertextLength;
  return {
    name,
    publicKeyLength,
    ciphertextLength,
    coinsLength,
    isPublicKey,
    peel: primitive.peel,
    keyPair(seed) {
      if (seed.length !== KEM_SEED_LENGTH) throw new RangeError(`A key's seed has ${KEM_SEED_LENGTH} bytes`);
      return primitive.generate(expand(seed, primitive.keyCoinsLength));
    },
    encapsulate(publicKey, coins) {
      if (!isPublicKey(publicKey)) throw new RangeError(`This is no ${name} public key`);
      if (coins.some(({ length }) => length !== coinsLength)) throw new RangeError(`Coins have ${coinsLength} bytes`);
      return primitive.encapsulate(publicKey, coins);
    },
    decapsulate(secretKey, ciphertexts) {
      const secrets = primitive.decapsulate(secretKey, ciphertexts.filter(isWhole));
      let next = 0;
      return ciphertexts.map((ciphertext) => (isWhole(ciphertext) ? secrets[next++] : undefined));
    },
  };
}

export function portableKem(name: string): Kem {
  return checkedKem(PORTABLE_KEMS[KemName.parse(name)]);
}
