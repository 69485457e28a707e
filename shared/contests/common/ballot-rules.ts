import type { Refusal } from '../../refusal.ts';
import type { Field, Marks } from './marks.ts';
import type { Candidate, PartyList } from './schema.ts';

/** Who or what stands in a contest. A part that a kind lacks is left out. */
export interface Slate {
  readonly seats?: number;
  /** In their order, those on party lists included. */
  readonly candidates?: readonly Candidate[];
  readonly lists?: readonly PartyList[];
  /** How many names a voter may write in. */
  readonly writeIns?: number;
  /** Of a question, which has no candidates. */
  readonly answers?: readonly ('yes' | 'no')[];
}

/** What a voter's device needs to know of a kind of contest. Cryptography sees only its fields and marks. */
export interface BallotRules<Contest, Choice> {
  slate(contest: Contest): Slate;
  fields(contest: Contest): Field[];
  /** The canonical marks, with the lowest-numbered blanks and repeats, or why the choice is not allowed. */
  marks(contest: Contest, choice: Choice): Marks | Refusal;
  blankChoice(contest: Contest): Choice;
  /** An allowed choice for a simulated voter; `below(n)` draws an integer under `n`. */
  randomChoice(contest: Contest, below: (bound: number) => number): Choice;
  /** The rules that the fields alone do not enforce, as a test of marks that fit the fields and are not all blank. */
  validator?(contest: Contest): (marks: Marks) => boolean;
}
