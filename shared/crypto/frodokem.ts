/** FrodoKEM-976-SHAKE, the salted variant. Matrices are stored by row, and 16-bit words reduce modulo q by themselves. */
import { shake128 } from '@noble/hashes/sha3.js';
import { at } from '../lists.ts';
import { concat, equalBytes } from './bytes.ts';
import { expand } from './hash.ts';
import type { KemPrimitive } from './kem.ts';

const N = 976;
const N_BAR = 8;
const STRIP = N * N_BAR;
const SQUARE = N_BAR * N_BAR;
const MESSAGE_BITS = 3;
const MESSAGE_SHIFT = 16 - MESSAGE_BITS;

const SECRET = 24;
const NOISE_SEED = 48;
const SALT = 48;
const MATRIX_SEED = 16;
const PUBLIC_KEY = MATRIX_SEED + 2 * STRIP;

const KEY_NOISE = 0x5f;
const CIPHERTEXT_NOISE = 0x96;
/** The noise's cumulative distribution, without its last step, which no sample passes. */
const THRESHOLDS = [5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766];

/** Cuts off pieces of the given lengths, and then the rest. */
function cut(bytes: Uint8Array, first: number, second = 0): [Uint8Array, Uint8Array, Uint8Array] {
  return [bytes.subarray(0, first), bytes.subarray(first, first + second), bytes.subarray(first + second)];
}

function toWords(bytes: Uint8Array, littleEndian: boolean): Uint16Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const words = new Uint16Array(bytes.length / 2);
  for (let index = 0; index < words.length; index++) words[index] = view.getUint16(2 * index, littleEndian);
  return words;
}

function toBytes(words: Uint16Array, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * words.length));
  words.forEach((word, index) => view.setUint16(2 * index, word, littleEndian));
  return new Uint8Array(view.buffer);
}

const pack = (words: Uint16Array): Uint8Array => toBytes(words, false);
const unpack = (bytes: Uint8Array): Uint16Array => toWords(bytes, false);

function publicMatrix(seed: Uint8Array): Uint16Array {
  const matrix = new Uint16Array(N * N);
  for (let row = 0; row < N; row++) {
    const bytes = shake128(concat([Uint8Array.of(row, row >> 8), seed]), { dkLen: 2 * N });
    matrix.set(toWords(bytes, true), row * N);
  }
  return matrix;
}

/** No branch and no index depends on a sample. */
function noise(purpose: number, seed: Uint8Array, count: number): Uint16Array {
  return toWords(expand(concat([Uint8Array.of(purpose), seed]), 2 * count), true).map((word) => {
    let size = 0;
    for (const threshold of THRESHOLDS) size += (threshold - (word >> 1)) >>> 31;
    return (size ^ -(word & 1)) + (word & 1);
  });
}

/** `left · right + addend`, where `left` has `N` columns and `right` has `N` rows. */
function multiplyAdd(left: Uint16Array, right: Uint16Array, addend: Uint16Array): Uint16Array {
  const columns = right.length / N;
  const sum = addend.slice();
  for (let index = 0; index < left.length; index++) {
    const factor = left[index] as number;
    const [from, to] = [(index % N) * columns, Math.floor(index / N) * columns];
    for (let column = 0; column < columns; column++) {
      sum[to + column] = (sum[to + column] as number) + Math.imul(factor, right[from + column] as number);
    }
  }
  return sum;
}

const transposed = (wide: Uint16Array): Uint16Array =>
  wide.map((_, index) => at(wide, (index % N_BAR) * N + Math.floor(index / N_BAR)));

function addMessage(words: Uint16Array, message: Uint8Array): Uint16Array {
  return words.map((word, index) => {
    const bit = index * MESSAGE_BITS;
    const pair = at(message, bit >> 3) | ((message[(bit >> 3) + 1] ?? 0) << 8);
    return word + ((pair >> (bit & 7)) << MESSAGE_SHIFT);
  });
}

function roundToMessage(words: Uint16Array): Uint8Array {
  const rounded = words.map((word) => ((word + 2 ** (MESSAGE_SHIFT - 1)) & 0xffff) >> MESSAGE_SHIFT);
  return new Uint8Array(SECRET).map((_, index) => {
    let byte = 0;
    for (let bit = 8 * index + 7; bit >= 8 * index; bit--) {
      byte = (byte << 1) | ((at(rounded, Math.floor(bit / MESSAGE_BITS)) >> (bit % MESSAGE_BITS)) & 1);
    }
    return byte;
  });
}

/** Expands the matrix once. `coins` are the message and the salt. */
function encrypter(publicKey: Uint8Array): (coins: Uint8Array) => { ciphertext: Uint8Array; key: Uint8Array } {
  const [seed, , packed] = cut(publicKey, MATRIX_SEED);
  const [a, b, keyHash] = [publicMatrix(seed), unpack(packed), expand(publicKey, SECRET)];
  return (coins) => {
    const [message, salt] = cut(coins, SECRET, SALT);
    const [noiseSeed, key] = cut(expand(concat([keyHash, coins]), NOISE_SEED + SECRET), NOISE_SEED, SECRET);
    const drawn = noise(CIPHERTEXT_NOISE, noiseSeed, 2 * STRIP + SQUARE);
    const s = drawn.subarray(0, STRIP);
    const first = multiplyAdd(s, a, drawn.subarray(STRIP, 2 * STRIP));
    const second = addMessage(multiplyAdd(s, b, drawn.subarray(2 * STRIP)), message);
    return { ciphertext: concat([pack(first), pack(second), salt]), key };
  };
}

export const frodoKem976: KemPrimitive = {
  name: 'frodokem-976',
  publicKeyLength: PUBLIC_KEY,
  ciphertextLength: 2 * (STRIP + SQUARE) + SALT,
  coinsLength: SECRET + SALT,
  keyCoinsLength: SECRET + NOISE_SEED + MATRIX_SEED,
  // Every word is a residue.
  isPublicKey: () => true,

  generate(coins) {
    const [rejectionKey, noiseSeed, z] = cut(coins, SECRET, NOISE_SEED);
    const seed = expand(z, MATRIX_SEED);
    const drawn = noise(KEY_NOISE, noiseSeed, 2 * STRIP);
    const s = drawn.subarray(0, STRIP);
    const publicKey = concat([seed, pack(multiplyAdd(publicMatrix(seed), transposed(s), drawn.subarray(STRIP)))]);
    return { publicKey, secretKey: concat([rejectionKey, publicKey, toBytes(s, true), expand(publicKey, SECRET)]) };
  },

  encapsulate: (publicKey, coins) =>
    coins.map(encrypter(publicKey)).map(({ ciphertext, key }) => ({
      ciphertext,
      secret: expand(concat([ciphertext, key]), SECRET),
    })),

  decapsulate(secretKey, ciphertexts) {
    const [rejectionKey, publicKey, rest] = cut(secretKey, SECRET, PUBLIC_KEY);
    const minusS = transposed(toWords(rest.subarray(0, 2 * STRIP), true)).map((word) => -word);
    const encrypt = encrypter(publicKey);
    return ciphertexts.map((ciphertext) => {
      const [first, second, salt] = cut(ciphertext, 2 * STRIP, 2 * SQUARE);
      const again = encrypt(concat([roundToMessage(multiplyAdd(unpack(first), minusS, unpack(second))), salt]));
      const same = -Number(equalBytes(again.ciphertext, ciphertext));
      const key = again.key.map((byte, index) => (byte & same) | (at(rejectionKey, index) & ~same));
      return expand(concat([ciphertext, key]), SECRET);
    });
  },
};
