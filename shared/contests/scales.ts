/** What score and grade contests share: one field a candidate, which offers the steps of a scale and a blank. */
import { at, range } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { blanks, type Candidate, type Field, type Marks, type Option } from './kind.ts';

export function scaleFields(candidates: readonly Candidate[], steps: readonly Option[]): Field[] {
  const options = [...steps, ...blanks(1)];
  return candidates.map(({ id, name }) => ({ heading: { type: 'candidate', id, name }, slots: 1, options }));
}

/** `given` has a step's position, or null, for each candidate. */
export function scaleMarks(candidates: number, steps: number, given: readonly (number | null)[]): Marks | Refusal {
  if (given.length !== candidates)
    return refuse('invalid-ballot', `Expected an entry for each of ${candidates} candidates.`);
  if (given.some((step) => step !== null && !(Number.isInteger(step) && step >= 0 && step < steps))) {
    return refuse('invalid-ballot', 'A score or grade is not on the scale of this contest.');
  }
  return { fields: given.map((step) => [step ?? steps]), writeIns: [] };
}

export function randomSteps(candidates: number, steps: number, below: (bound: number) => number): (number | null)[] {
  const blank = below(10) === 0;
  return range(candidates).map(() => (blank || below(8) === 0 ? null : below(steps)));
}

/** For each candidate, how many valid ballots give each step. A blank on such a ballot counts as the lowest step. */
export class ScaleTally {
  readonly rows: { candidate: string; steps: number[]; blank: number }[];
  readonly #lowest: number;

  constructor(candidates: readonly Candidate[], steps: number, lowest: number) {
    this.rows = candidates.map(({ id }) => ({ candidate: id, steps: range(steps).map(() => 0), blank: 0 }));
    this.#lowest = lowest;
  }

  addPaper(countsOf: (id: string) => readonly number[]): void {
    for (const row of this.rows)
      row.steps = row.steps.map((ballots, step) => ballots + at(countsOf(row.candidate), step));
  }

  /** Returns the step that each candidate got. */
  add({ fields }: Marks): number[] {
    return this.rows.map((row, index) => {
      const position = at(at(fields, index), 0);
      const step = position < row.steps.length ? position : this.#lowest;
      if (step !== position) row.blank++;
      row.steps[step] = at(row.steps, step) + 1;
      return step;
    });
  }
}
