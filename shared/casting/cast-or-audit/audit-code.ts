/** What a voting device shows to a second one, short enough for a QR code. */
import type { Marks } from '../../contests/common/marks.ts';
import { MAX_WRITE_IN_BYTES } from '../../contests/common/write-ins.ts';
import { fieldsOf, writeInCount, type Contest } from '../../contests/contest.ts';
import {
  concat,
  equalBytes,
  fromBase64Url,
  fromHex,
  fromUtf8,
  isBase64Url,
  toBase64Url,
  toHex,
  utf8,
} from '../../crypto/bytes.ts';
import { range } from '../../lists.ts';
import { ONION_SEED_LENGTH } from '../../tally/trip-wires/onion/ballot-onion.ts';

const VERSION = 1;
const SEED_START = 1 + 16;
const MARKS_START = SEED_START + ONION_SEED_LENGTH;
/** A position from here on takes two bytes, and the first has this bit. */
const LONG = 0x80;

function packMarks(marks: readonly Marks[]): Uint8Array {
  const position = (value: number): number[] => (value < LONG ? [value] : [LONG | (value >> 8), value & 0xff]);
  const text = (value: string): number[] => [utf8(value).length, ...utf8(value)];
  return Uint8Array.from(
    marks.flatMap(({ fields, writeIns }) => [...fields.flat().flatMap(position), ...writeIns.flatMap(text)]),
  );
}

export function encodeAudit({ card, seed, marks }: { card: string; seed: Uint8Array; marks: Marks[] }): string {
  return toBase64Url(concat([Uint8Array.of(VERSION), fromHex(card), seed, packMarks(marks)]));
}

/** The marks stay packed until the card's style is known. */
export function readAudit(code: string): { card: string; seed: Uint8Array; packed: Uint8Array } | undefined {
  const bytes = isBase64Url(code) ? fromBase64Url(code) : undefined;
  if (bytes?.[0] !== VERSION || bytes.length <= MARKS_START) return undefined;
  const [card, seed] = [toHex(bytes.subarray(1, SEED_START)), bytes.subarray(SEED_START, MARKS_START)];
  return { card, seed, packed: bytes.subarray(MARKS_START) };
}

/** Packs what it read again, and refuses any difference. */
export function unpackMarks(contests: readonly Contest[], packed: Uint8Array): Marks[] | undefined {
  let offset = 0;
  const byte = (): number => packed[offset++] ?? 0;
  const position = (first: number): number => (first < LONG ? first : ((first - LONG) << 8) | byte());
  const text = (length: number): string =>
    fromUtf8(packed.subarray(offset, (offset += Math.min(length, MAX_WRITE_IN_BYTES)))) ?? '';
  const marks = contests.map((contest) => ({
    fields: fieldsOf(contest).map(({ slots }) => range(slots).map(() => position(byte()))),
    writeIns: range(writeInCount(contest)).map(() => text(byte())),
  }));
  return equalBytes(packMarks(marks), packed) ? marks : undefined;
}
