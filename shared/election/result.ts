import * as z from 'zod';
import { ContestResult, countContest } from '../contests/contest.ts';
import { Ruling, type Marks, type PaperTotals } from '../contests/kind.ts';
import { paperInForce } from '../contests/paper.ts';
import { Count, Id } from '../schema.ts';
import type { Definition } from './definition.ts';

export const Result = z.strictObject({
  /** How many ballots were in the box. */
  ballots: Count,
  /** What officials decided where the rules could not, oldest first. */
  rulings: z.array(Ruling),
  contests: z.array(
    z.strictObject({
      contest: Id,
      /** Of the ballots in the box alone, as the proofs cover them. */
      total: ContestResult,
      /** With the totals of paper ballots, if officials entered any. It is then this that decides. */
      combined: ContestResult.optional(),
      /** Empty unless the manifest asks for results by reporting unit. */
      units: z.array(z.strictObject({ unit: Id, result: ContestResult })),
    }),
  ),
});
export type Result = z.infer<typeof Result>;

/** The decrypted ballots of one list. `unit` is null unless the manifest asks for results by reporting unit. */
export interface OpenedList {
  readonly contest: string;
  readonly unit: string | null;
  readonly ballots: readonly (Marks | undefined)[];
}

/** How many live cards have one style and unit. */
export interface Electorate {
  readonly style: string;
  readonly unit: string;
  readonly cards: number;
}

export interface Tally {
  readonly ballots: number;
  readonly lists: readonly OpenedList[];
  readonly electorates: readonly Electorate[];
  readonly rulings: readonly Ruling[];
}

export function computeResult(definition: Definition, tally: Tally): Result {
  const contests = definition.contests.map((contest) => {
    const styles = definition.styles.filter((style) => style.contests.includes(contest.id)).map(({ id }) => id);
    const count = (unit: string | undefined, paper: readonly PaperTotals[] = []): ContestResult => {
      const here = (part: { unit: string | null }): boolean => unit === undefined || part.unit === unit;
      const electorates = tally.electorates.filter((part) => styles.includes(part.style) && here(part));
      return countContest(contest, {
        ballots: tally.lists
          .filter((list) => list.contest === contest.id && here(list))
          .flatMap((list) => list.ballots),
        eligible: electorates.reduce((sum, { cards }) => sum + cards, 0),
        rulings: unit === undefined ? tally.rulings.filter((ruling) => ruling.contest === contest.id) : [],
        paper,
      });
    };
    const units = definition.reportByUnit ? definition.units.map(({ id }) => ({ unit: id, result: count(id) })) : [];
    const paper = paperInForce(tally.rulings, contest.id);
    return {
      contest: contest.id,
      total: count(undefined),
      ...(paper.length > 0 && { combined: count(undefined, paper) }),
      units,
    };
  });
  return { ballots: tally.ballots, rulings: [...tally.rulings], contests };
}
