/** Numbers every field, option, slot and element of an election, from 0 and in the manifest's order. */
import type { Field } from '../../contests/common/marks.ts';
import { fieldsOf, writeInCount, type Contest } from '../../contests/contest.ts';
import type { Manifest } from '../../election/manifest.ts';
import { castingTraitsOf } from '../../format/schemes.ts';
import { setOfStyle } from '../../format/styles.ts';
import { summedBitsOf, type SummedBits } from '../../format/summed-bits.ts';
import { weighingOf, type Weighing } from '../../format/weighing.ts';
import { at, chunks, range } from '../../lists.ts';
import { elementsPerMarks } from './packed-marks.ts';
import type { ElGamalSuite } from './suite.ts';
import { elementsPerText } from './write-in-text.ts';

export interface FieldLayout extends Field {
  readonly number: number;
  readonly firstOption: number;
}

export interface Slot {
  /** Also the number of the slot's codes key. */
  readonly number: number;
  readonly field: FieldLayout;
}

export interface ElementLayout {
  /** Also the number of the element's election key. */
  readonly number: number;
  /** Empty for an element that carries bytes: a write-in's text, packed marks, or a bit. */
  readonly slots: readonly Slot[];
}

export interface ContestLayout {
  readonly contest: Contest;
  readonly fields: readonly FieldLayout[];
  readonly weighing: Weighing;
  /** Only for a contest that is summed. */
  readonly bits?: SummedBits;
  /** Those that hold options, then those of each write-in. A summed contest has one for each bit. */
  readonly elements: readonly ElementLayout[];
  /** Those that are a column of the contest's lists, and so are decrypted. */
  readonly columns: readonly ElementLayout[];
}

/** A ballot's parts, in order. */
export interface StyleLayout {
  readonly id: string;
  readonly contests: readonly ContestLayout[];
  readonly fields: readonly FieldLayout[];
  readonly elements: readonly ElementLayout[];
  readonly slots: readonly Slot[];
}

export interface Layout {
  readonly contests: readonly ContestLayout[];
  /** For each contest, whether a style has it. */
  readonly setOf: (style: string) => readonly boolean[];
  /** For each contest, how many elements come before its own on a ballot of a style. */
  readonly offsetsOf: (style: string) => Uint32Array;
  readonly elementCount: number;
  readonly slotCount: number;
}

const MAX_REMEMBERED_STYLES = 20_000;

export function layoutOf(
  definition: Pick<Manifest, 'suite' | 'casting' | 'contests' | 'styles' | 'weights'>,
  suite: ElGamalSuite,
): Layout {
  const { packsMarks } = castingTraitsOf(definition);
  const next = { field: 0, option: 0, slot: 0, element: 0 };

  const contests = definition.contests.map((contest): ContestLayout => {
    const fields = fieldsOf(contest).map((field): FieldLayout => {
      const firstOption = next.option;
      next.option += field.options.length;
      return { ...field, number: next.field++, firstOption };
    });
    const slotsOf = (field: FieldLayout): Slot[] => range(field.slots).map(() => ({ number: next.slot++, field }));
    const weighing = weighingOf(definition, contest);
    const numbered = (held: readonly Slot[]): ElementLayout => ({ number: next.element++, slots: held });
    if (weighing === 'sums') {
      const bits = summedBitsOf(contest);
      const elements = range(bits.count).map(() => numbered([]));
      return { contest, fields, weighing, bits, elements, columns: bits.opened.map((bit) => at(elements, bit)) };
    }
    const marks = packsMarks
      ? range(elementsPerMarks(suite.group, contest)).map(() => [])
      : chunks(fields.flatMap(slotsOf), suite.options.slotsPerElement(next.option - 1));
    const texts = range(writeInCount(contest) * elementsPerText(suite.group)).map(() => []);
    const elements = [...marks, ...texts].map(numbered);
    return { contest, fields, weighing, elements, columns: elements };
  });

  // Every list asks this for each of its ballots, and thousands of them may have a set of their own.
  const known = new Map<string, Uint32Array>();
  function offsetsOf(style: string): Uint32Array {
    let before = 0;
    const offsets =
      known.get(style) ??
      Uint32Array.from(setOfStyle(definition, style), (has, index) => {
        const offset = before;
        if (has) before += at(contests, index).elements.length;
        return offset;
      });
    if (known.size < MAX_REMEMBERED_STYLES) known.set(style, offsets);
    return offsets;
  }

  return {
    contests,
    setOf: (style) => setOfStyle(definition, style),
    offsetsOf,
    elementCount: next.element,
    slotCount: next.slot,
  };
}

export function styleOf(layout: Layout, id: string): StyleLayout {
  const has = layout.setOf(id);
  const contests = layout.contests.filter((_, index) => has[index]);
  if (contests.length === 0) throw new RangeError(`Missing style ${id}`);
  const [fields, elements] = [contests.flatMap((each) => each.fields), contests.flatMap((each) => each.elements)];
  return { id, contests, fields, elements, slots: elements.flatMap((element) => element.slots) };
}

export function optionNumbers(fields: readonly FieldLayout[]): number[] {
  return fields.flatMap((field) => range(field.options.length, field.firstOption));
}
