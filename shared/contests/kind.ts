import * as z from 'zod';
import type { Ties } from '../count/outcome.ts';
import { range } from '../lists.ts';
import type { Refusal } from '../refusal.ts';
import { Count, Id, plainText } from '../schema.ts';
import { Name, Paragraphs, type Text } from '../text.ts';

export const contestBasics = { id: Id, title: Name, description: Paragraphs.optional() };

export const Candidate = z.strictObject({ id: Id, name: Name, description: Paragraphs.optional() });
export type Candidate = z.infer<typeof Candidate>;

/** The most options in one contest, over all its fields. */
export const MAX_OPTIONS_PER_FIELD = 2000;

export const Seats = z.int().min(1).max(500);
export const Candidates = z.array(Candidate).min(1).max(MAX_OPTIONS_PER_FIELD);

/** A sum of votes or points, of which one ballot may give many. */
export const Total = z.int().min(0);

/**
 * What one return code stands for. `number` counts from 1 among a field's blanks, write-ins or one name's repeats.
 * A candidate, a list and a grade are all `named`; `list` is the name of the list that a candidate stands on.
 */
export type Option =
  | { readonly type: 'named'; readonly id: string; readonly name: Text; readonly number?: number; readonly list?: Text }
  | { readonly type: 'answer'; readonly id: 'yes' | 'no' }
  | { readonly type: 'score'; readonly score: number }
  | { readonly type: 'write-in'; readonly number: number }
  | { readonly type: 'blank'; readonly number: number };

/** What a field asks, in a contest that has several. */
export type Heading =
  | { readonly type: 'list' }
  | { readonly type: 'candidates' }
  | { readonly type: 'rank'; readonly rank: number }
  | { readonly type: 'candidate'; readonly id: string; readonly name: Text };

/** "Choose exactly `slots` different options from this set." Blanks are options, so every slot has a code. */
export interface Field {
  readonly heading?: Heading;
  readonly slots: number;
  readonly options: readonly Option[];
}

export function named({ id, name }: Candidate): Option {
  return { type: 'named', id, name };
}

export function blanks(count: number): Option[] {
  return range(count, 1).map((number) => ({ type: 'blank', number }));
}

/** One voter's part of a contest, as it is encrypted and as it is decrypted. */
export interface Marks {
  /** For each field, the positions of `slots` different options: ascending from an honest client, else any order. */
  readonly fields: readonly (readonly number[])[];
  /** The text for each of the contest's write-ins; empty where there is none or it could not be read. */
  readonly writeIns: readonly string[];
}

/** Every live card of a contest is counted under exactly one of `valid`, `blank`, `invalid` and `absent`. */
export const Turnout = z.strictObject({ eligible: Count, valid: Count, blank: Count, invalid: Count, absent: Count });
export type Turnout = z.infer<typeof Turnout>;

const Ids = z.array(Id).max(100_000);

/** What one source, such as a polling station, counted on paper. It replaces that source's earlier totals. */
export const PaperTotals = z.strictObject({
  type: z.literal('paper'),
  contest: Id,
  source: plainText(100),
  /** Eligible voters who have no live card, such as those who were struck off to vote here. */
  withoutCard: Count,
  valid: Count,
  blank: Count,
  invalid: Count,
  /** For each of the contest's `paperRows`. */
  totals: z.array(z.strictObject({ id: Id, counts: z.array(Count).max(101) })).max(MAX_OPTIONS_PER_FIELD),
});
export type PaperTotals = z.infer<typeof PaperTotals>;

/** What officials decide after a count, where the rules cannot. It applies to a contest's total, not to a unit. */
export const Ruling = z.discriminatedUnion('type', [
  /** All who are tied, from the most to the least favoured by the lot. */
  z.strictObject({ type: z.literal('lot'), contest: Id, order: Ids.min(2) }),
  /** These groups are one candidate, who goes by the first. A single group is thereby accepted as it stands. */
  z.strictObject({ type: z.literal('merge-write-ins'), contest: Id, groups: Ids.min(1) }),
  z.strictObject({ type: z.literal('assign-write-ins'), contest: Id, groups: Ids.min(1), candidate: Id }),
  z.strictObject({ type: z.literal('reject-write-ins'), contest: Id, groups: Ids.min(1) }),
  PaperTotals,
]);
export type Ruling = z.infer<typeof Ruling>;

export interface CountInput {
  /** Undefined stands for a plaintext that did not decode. Read once, so a generator can save the memory. */
  readonly ballots: Iterable<Marks | undefined>;
  readonly eligible: number;
  /** This contest's rulings, oldest first. */
  readonly rulings: readonly Ruling[];
  /** Totals that `checkPaper` has passed. */
  readonly paper?: readonly PaperTotals[];
}

/** One count under way. It is given the valid ballots only. */
export interface Counter<Result> {
  add(marks: Marks): void;
  /** Adds the totals of `valid` paper ballots, in a kind that has `paperRows`. */
  addPaper?(countsOf: (id: string) => readonly number[], valid: number): void;
  result(turnout: Turnout, ties: Ties, rulings: readonly Ruling[]): Result;
}

/** All that differs between kinds of contest. Cryptography sees only fields and marks. */
export interface ContestKind<Contest, Choice, Result> {
  fields(contest: Contest): Field[];
  /** The canonical marks, with the lowest-numbered blanks and repeats, or why the choice is not allowed. */
  marks(contest: Contest, choice: Choice): Marks | Refusal;
  blankChoice(contest: Contest): Choice;
  /** An allowed choice for a simulated voter; `below(n)` draws an integer under `n`. */
  randomChoice(contest: Contest, below: (bound: number) => number): Choice;
  /** The rules that the fields alone do not enforce, as a test of marks that fit the fields and are not all blank. */
  rules?(contest: Contest): (marks: Marks) => boolean;
  counter(contest: Contest): Counter<Result>;
}
