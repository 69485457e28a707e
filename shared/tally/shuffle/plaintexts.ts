import type { Marks } from '../../contests/common/marks.ts';
import { piece } from '../../crypto/bytes.ts';
import { castingTraitsOf } from '../../format/schemes.ts';
import { chunks, firstRepeated, range } from '../../lists.ts';
import type { ElGamalElection } from './election.ts';
import { optionNumbers, type ContestLayout } from './layout.ts';
import { marksReader } from './packed-marks.ts';
import { elementsPerText, textFromElements } from './write-in-text.ts';

/**
 * A row that does not hold exactly its fields' numbers of different options gives undefined. Order does not matter,
 * since the return codes do not fix it.
 */
function optionsReader(
  election: ElGamalElection,
  layout: ContestLayout,
): (cells: readonly Uint8Array[]) => Marks | undefined {
  const { group, options: coding } = election.suite;
  const options = optionNumbers(layout.fields);
  const read = coding.reader(options.map((option) => election.option(option)));
  const first = options[0] ?? 0;
  const optionColumns = layout.elements.filter(({ slots }) => slots.length > 0).length;
  const slotCount = layout.fields.reduce((sum, field) => sum + field.slots, 0);
  // Ballots share their equal parts, which takes a large ranked count from over a gigabyte to a third of that.
  const noTexts: string[] = [];
  const seen = new Map<string, number[]>();
  const shared = (positions: number[]): number[] => {
    const known = seen.get(positions.join());
    if (!known) seen.set(positions.join(), positions);
    return known ?? positions;
  };

  return (cells) => {
    const found = cells.slice(0, optionColumns).map(read);
    const chosen = found.flatMap((positions) => positions ?? []).sort((left, right) => left - right);
    if (found.includes(undefined) || chosen.length !== slotCount || firstRepeated(chosen) !== undefined)
      return undefined;

    let next = 0;
    const fields = layout.fields.map((field) =>
      chosen.slice(next, (next += field.slots)).map((position) => position + first - field.firstOption),
    );
    const inOwnFields = layout.fields.every((field, index) =>
      fields[index]?.every((position) => position >= 0 && position < field.options.length),
    );
    if (!inOwnFields) return undefined;
    const writeIns = chunks(cells.slice(optionColumns), elementsPerText(group)).map(textFromElements);
    return { fields: fields.map(shared), writeIns: writeIns.length > 0 ? writeIns : noTexts };
  };
}

/** Reads a decrypted list, given column by column. A row that gives undefined is counted as invalid. */
export function readPlaintexts(
  election: ElGamalElection,
  layout: ContestLayout,
  plaintexts: Uint8Array,
): (Marks | undefined)[] {
  const { group } = election.suite;
  const read = castingTraitsOf(election.manifest).packsMarks
    ? marksReader(group, layout.contest)
    : optionsReader(election, layout);
  const count = plaintexts.length / group.elementLength / layout.elements.length;
  return range(count).map((row) =>
    read(layout.elements.map((_, column) => piece(plaintexts, group.elementLength, column * count + row))),
  );
}
