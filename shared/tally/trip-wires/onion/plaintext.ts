/** A style's choices as bytes, of one length whatever is chosen. */
import type { Field, Marks } from '../../../contests/common/marks.ts';
import { MAX_WRITE_IN_BYTES } from '../../../contests/common/write-ins.ts';
import { fieldsOf, writeInCount, type Contest } from '../../../contests/contest.ts';
import { concat, fromUtf8, split, utf8 } from '../../../crypto/bytes.ts';
import { at, firstRepeated, range } from '../../../lists.ts';

/** Not zero, so that a trip wire's plaintext is no ballot. */
const VERSION = 1;
const POSITION_LENGTH = 2;
const TEXT_LENGTH = 1 + MAX_WRITE_IN_BYTES;

const slotCount = (fields: readonly Field[]): number => fields.reduce((sum, { slots }) => sum + slots, 0);

function partLength(contest: Contest): number {
  return slotCount(fieldsOf(contest)) * POSITION_LENGTH + writeInCount(contest) * TEXT_LENGTH;
}

export function plaintextLength(contests: readonly Contest[]): number {
  return contests.reduce((sum, contest) => sum + partLength(contest), 1);
}

function encodeText(text: string): Uint8Array {
  const bytes = utf8(text);
  if (bytes.length > MAX_WRITE_IN_BYTES) throw new RangeError('The text is too long');
  return concat([Uint8Array.of(bytes.length), bytes, new Uint8Array(MAX_WRITE_IN_BYTES - bytes.length)]);
}

/** Whatever is not a text reads as the empty one, and spoils no other choice. */
function readText(padded: Uint8Array): string {
  const length = at(padded, 0);
  if (length > MAX_WRITE_IN_BYTES || padded.subarray(1 + length).some((byte) => byte !== 0)) return '';
  return fromUtf8(padded.subarray(1, 1 + length)) ?? '';
}

/** `marks` has one item for each contest. */
export function encodePlaintext(contests: readonly Contest[], marks: readonly Marks[]): Uint8Array {
  const parts = contests.map((contest, index) => {
    const { fields, writeIns } = at(marks, index);
    const part = concat([
      Uint8Array.from(fields.flat().flatMap((position) => [position >> 8, position & 0xff])),
      ...range(writeInCount(contest)).map((number) => encodeText(writeIns[number] ?? '')),
    ]);
    if (part.length !== partLength(contest)) throw new RangeError(`The marks do not fit contest "${contest.id}"`);
    return part;
  });
  return concat([Uint8Array.of(VERSION), ...parts]);
}

function partReader(contest: Contest): (part: Uint8Array) => Marks | undefined {
  const fields = fieldsOf(contest);
  // Ballots share their equal parts, which saves most of the memory of a large count.
  const noTexts: string[] = [];
  const seen = new Map<string, number[]>();

  return (part) => {
    let offset = 0;
    const nextPosition = (): number => (at(part, offset++) << 8) | at(part, offset++);
    const marked: number[][] = [];
    for (const { slots, options } of fields) {
      const positions = Array.from({ length: slots }, nextPosition).sort((left, right) => left - right);
      if (positions.some((position) => position >= options.length)) return undefined;
      if (firstRepeated(positions) !== undefined) return undefined;
      const known = seen.get(positions.join());
      if (!known) seen.set(positions.join(), positions);
      marked.push(known ?? positions);
    }
    const texts = split(part.subarray(offset), TEXT_LENGTH);
    return { fields: marked, writeIns: texts.length > 0 ? texts.map(readText) : noTexts };
  };
}

/** Gives each contest's marks, or undefined, which is counted as invalid. One contest never spoils another. */
export function plaintextReader(
  contests: readonly Contest[],
): (plaintext: Uint8Array | undefined) => (Marks | undefined)[] {
  const parts = contests.map((contest) => ({ length: partLength(contest), read: partReader(contest) }));
  const wholeLength = plaintextLength(contests);
  return (plaintext) => {
    if (plaintext?.length !== wholeLength || plaintext[0] !== VERSION) return parts.map(() => undefined);
    let offset = 1;
    return parts.map(({ length, read }) => read(plaintext.subarray(offset, (offset += length))));
  };
}
