/** A result as a flat list of figures, which the CSV and NIST exports are made from. */
import { at } from '../../lists.ts';

export interface Figure {
  readonly measure: string;
  /** A stage of a count by transfers, a step of a seat allocation, or which lot; from 1. */
  readonly stage?: number;
  /** The candidate, list or group of write-ins that the figure is about. */
  readonly id?: string;
  /** An opponent, a score, a grade, or whom write-ins count for. */
  readonly detail?: string;
  readonly value: number | string;
  /** What the value adds up, in whole numbers or as a `Decimal`. `votes` go by whatever the contest is counted by. */
  readonly of?: 'votes' | 'weight' | 'heads';
}

/** Each of `values` under its key as the measure. */
export function figures(
  values: Record<string, Figure['value'] | null>,
  about: Omit<Figure, 'measure' | 'value'> = {},
): Figure[] {
  return Object.entries(values).flatMap(([measure, value]) => (value === null ? [] : [{ measure, ...about, value }]));
}

/** Figures that add up votes, unlike seats and places. */
export const voteFigures: typeof figures = (values, about) => figures(values, { of: 'votes', ...about });

export function tableFigures(measure: string, ids: readonly string[], table: readonly number[][] | null): Figure[] {
  return (table ?? []).flatMap((row, one) =>
    row.flatMap((value, other) =>
      one === other ? [] : voteFigures({ [measure]: value }, { id: at(ids, one), detail: at(ids, other) }),
    ),
  );
}

export function orderFigures(order: readonly string[][] | null): Figure[] {
  let above = 0;
  return (order ?? []).flatMap((equals) => {
    const place = above + 1;
    above += equals.length;
    return equals.map((id) => ({ measure: 'place', id, value: place }));
  });
}
