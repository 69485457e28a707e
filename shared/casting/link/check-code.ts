/** What the voting device shows to a second one. It proves the vote to anyone, so it is never stored. */
import { concat, fromBase64Url, fromHex, isBase64Url, toBase64Url, toHex } from '../../crypto/bytes.ts';
import { SEED_LENGTH } from './ballot.ts';

const CARD_ID_LENGTH = 16;

export function encodeCheckCode(card: string, seed: Uint8Array): string {
  return toBase64Url(concat([fromHex(card), seed]));
}

export function readCheckCode(code: string): { card: string; seed: Uint8Array } | undefined {
  const bytes = isBase64Url(code) ? fromBase64Url(code) : undefined;
  if (bytes?.length !== CARD_ID_LENGTH + SEED_LENGTH) return undefined;
  return { card: toHex(bytes.subarray(0, CARD_ID_LENGTH)), seed: bytes.subarray(CARD_ID_LENGTH) };
}
