/** What score and grade contests share: one field a candidate, which offers the steps of a scale and a blank. */
import { range } from '../../lists.ts';
import { refuse, type Refusal } from '../../refusal.ts';
import { blanks, type Field, type Marks, type Option } from './marks.ts';
import type { Candidate } from './schema.ts';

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
