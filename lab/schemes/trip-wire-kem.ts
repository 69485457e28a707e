/** `trip-wire-lwe` as the mixing code wants a KEM: in bytes and batches. No back end knows it, so no election can. */
import { concat } from '@tabella/shared/crypto/bytes';
import { fortuna } from '@tabella/shared/crypto/generator';
import type { Kem } from '@tabella/shared/crypto/kem';
import { Coins } from '../toolbox/coins.ts';
import { pack, unpack } from '../toolbox/vectors.ts';
import * as lwe from './trip-wire-lwe.ts';

/**
 * The noise of a sum of k keys is √k times that of one. At the paper's 5 bits a number, two auditors would lose about
 * one vote in 300. With 4, the secret has 192 bits, and four auditors are as reliable as one key.
 */
export const SUMMED_PAYLOAD_BITS = 4;
const MAX_SUMMED_KEYS = 4;
const { publicKey: KEY_BYTES, ciphertext: CIPHERTEXT_BYTES } = lwe.tripWireLwe.bytes;

const isPublicKey = (bytes: Uint8Array): boolean => bytes.length === KEY_BYTES;

function readPublicKey(bytes: Uint8Array): lwe.PublicKey {
  if (!isPublicKey(bytes)) throw new RangeError(`A public key has ${KEY_BYTES} bytes`);
  return lwe.publicKeyOf(unpack(bytes, lwe.WIDTH));
}

function readSecretKey(bytes: Uint8Array): lwe.SecretKey {
  const [S, B] = [bytes.subarray(0, KEY_BYTES), bytes.subarray(KEY_BYTES, 2 * KEY_BYTES)];
  return { S: unpack(S, lwe.WIDTH), publicKey: readPublicKey(B), z: bytes.subarray(2 * KEY_BYTES) };
}

const encapsulateAll = (key: lwe.PublicKey, messages: readonly Uint8Array[], payloadBits: number) =>
  messages.map((message) => lwe.encapsulate(key, message, payloadBits));

const decapsulateAll = (key: lwe.SecretKey, ciphertexts: readonly Uint8Array[], payloadBits: number) =>
  ciphertexts.map((each) => (each.length === CIPHERTEXT_BYTES ? lwe.decapsulate(key, each, payloadBits) : undefined));

export const tripWireKem: Kem = {
  name: 'trip-wire-lwe',
  publicKeyLength: KEY_BYTES,
  ciphertextLength: CIPHERTEXT_BYTES,
  coinsLength: lwe.messageBytes(lwe.PAYLOAD_BITS),
  isPublicKey,
  keyPair(seed) {
    const { S, publicKey, z } = lwe.tripWireLwe.keygen(new Coins(fortuna(seed).random)).secretKey;
    const B = pack(publicKey.B, lwe.WIDTH);
    return {
      publicKey: B,
      secretKey: concat([
        pack(
          S.map((x) => x & (lwe.q - 1)),
          lwe.WIDTH,
        ),
        B,
        z,
      ]),
    };
  },
  encapsulate: (publicKey, coins) => encapsulateAll(readPublicKey(publicKey), coins, lwe.PAYLOAD_BITS),
  decapsulate: (secretKey, ciphertexts) => decapsulateAll(readSecretKey(secretKey), ciphertexts, lwe.PAYLOAD_BITS),

  repetition: {
    ciphertextLength: () => CIPHERTEXT_BYTES,
    coinsLength: () => lwe.messageBytes(SUMMED_PAYLOAD_BITS),
    encapsulate(publicKeys, coins) {
      if (publicKeys.length > MAX_SUMMED_KEYS)
        throw new RangeError(`Over ${MAX_SUMMED_KEYS} keys are too noisy to sum`);
      return encapsulateAll(lwe.sumPublicKeys(publicKeys.map(readPublicKey)), coins, SUMMED_PAYLOAD_BITS);
    },
    decapsulate: (secretKeys, ciphertexts) =>
      decapsulateAll(lwe.sumSecretKeys(secretKeys.map(readSecretKey)), ciphertexts, SUMMED_PAYLOAD_BITS),
  },
};
