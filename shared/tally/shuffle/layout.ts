/** Numbers every field, option, slot and element of an election, from 0 and in the manifest's order. */
import type { Field } from '../../contests/common/marks.ts';
import { fieldsOf, writeInCount, type Contest } from '../../contests/contest.ts';
import type { Definition } from '../../election/definition.ts';
import { castingTraitsOf } from '../../format/schemes.ts';
import { setOfStyle } from '../../format/styles.ts';
import { chunks, range } from '../../lists.ts';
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
  /** Empty for an element that carries bytes: a write-in's text, or packed marks. */
  readonly slots: readonly Slot[];
}

export interface ContestLayout {
  readonly contest: Contest;
  readonly fields: readonly FieldLayout[];
  /** Those that hold options, then those of each write-in. */
  readonly elements: readonly ElementLayout[];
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
  readonly elementCount: number;
  readonly slotCount: number;
}

export function layoutOf(
  definition: Pick<Definition, 'suite' | 'casting' | 'contests' | 'styles'>,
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
    const marks = packsMarks
      ? range(elementsPerMarks(suite.group, contest)).map(() => [])
      : chunks(fields.flatMap(slotsOf), suite.options.slotsPerElement(next.option - 1));
    const texts = range(writeInCount(contest) * elementsPerText(suite.group)).map(() => []);
    return {
      contest,
      fields,
      elements: [...marks, ...texts].map((held) => ({ number: next.element++, slots: held })),
    };
  });

  return {
    contests,
    setOf: (style) => setOfStyle(definition, style),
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
