import { wordlist } from '@scure/bip39/wordlists/english.js';
import { at, range } from '../lists.ts';

const WORDS = 12;
const BITS_PER_WORD = 11;

/** The fingerprint's first 132 bits, to read out on a call. A server would need 2⁶⁶ tries to make two sets alike. */
export function fingerprintWords(fingerprint: string): string[] {
  const bits = BigInt(`0x${fingerprint}`).toString(2).padStart(256, '0');
  return range(WORDS).map((word) =>
    at(wordlist, parseInt(bits.slice(word * BITS_PER_WORD, (word + 1) * BITS_PER_WORD), 2)),
  );
}
