/** What the readers of ballot files share. */
import { Rankings, type Rank } from '../contests/ranked/rankings.ts';
import { MAX_RANKED_CANDIDATES } from '../contests/ranked/schema.ts';
import { range } from '../lists.ts';
import { fail } from '../refusal.ts';

const MAX_VOTERS = 0xffff_ffff;

export interface BallotFile {
  readonly format: 'blt' | 'preflib' | 'debian';
  readonly title: string;
  readonly names: readonly string[];
  /** 1 in the formats that do not say. */
  readonly seats: number;
  /** The valid ballots. A candidate's id is their number, from 1. */
  readonly rankings: Rankings;
  readonly blank: number;
  /** Ballots that rank only withdrawn candidates. */
  readonly invalid: number;
}

/** A line that is not empty, trimmed, with its number in the file. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

export function failAt(line: Line, cause: string): never {
  return fail('malformed', `Line ${line.number}: ${cause}.`);
}

export function excerpt(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

/** `what` names the number, as in "the number of seats". */
export function wholeNumber(line: Line, text: string | undefined, what: string): number {
  if (text === undefined) failAt(line, `${what} is missing`);
  if (!/^\d{1,15}$/.test(text)) failAt(line, `${what} must be a whole number, not ${excerpt(text)}`);
  return Number(text);
}

export function candidateCount(line: Line, text: string | undefined): number {
  const count = wholeNumber(line, text, 'the number of candidates');
  if (count < 1 || count > MAX_RANKED_CANDIDATES) {
    failAt(line, `there must be 1 to ${MAX_RANKED_CANDIDATES} candidates, not ${count}`);
  }
  return count;
}

/** Checks and collects a file's ballots. */
export class BallotCollector {
  readonly #rankings: Rankings;
  readonly #firstNumber: number;
  /** For each candidate, the last ballot that ranked them. */
  readonly #lastSeen: number[];
  #ballots = 0;
  #voters = 0;
  #blank = 0;

  /** `firstNumber` is what the file calls its first candidate. */
  constructor(candidates: number, withdrawn: ReadonlySet<number> = new Set(), firstNumber = 1) {
    this.#rankings = new Rankings(range(candidates, 1).map(String), withdrawn);
    this.#firstNumber = firstNumber;
    this.#lastSeen = range(candidates).fill(0);
  }

  get voters(): number {
    return this.#voters;
  }

  /** Each rank holds a candidate's number as the file writes it, or those of several who share it. */
  add(line: Line, weight: number, written: readonly (string | readonly string[])[]): void {
    this.#ballots++;
    this.#voters += weight;
    if (this.#voters > MAX_VOTERS) failAt(line, `there are more than ${MAX_VOTERS} ballots`);
    const { withdrawn } = this.#rankings;
    const ranks: Rank[] = [];
    for (const rank of written) {
      if (typeof rank === 'string') {
        const position = this.#positionOf(line, rank);
        if (!withdrawn.has(position)) ranks.push(position);
      } else {
        const positions = rank.map((text) => this.#positionOf(line, text)).filter((one) => !withdrawn.has(one));
        if (positions.length > 0) ranks.push(positions);
      }
    }
    if (written.length === 0) this.#blank += weight;
    else if (ranks.length > 0 && weight > 0) this.#rankings.add(ranks, weight);
  }

  contents(): Pick<BallotFile, 'rankings' | 'blank' | 'invalid'> {
    return {
      rankings: this.#rankings,
      blank: this.#blank,
      invalid: this.#voters - this.#blank - this.#rankings.voters,
    };
  }

  #positionOf(line: Line, text: string): number {
    const position = wholeNumber(line, text, 'a preference') - this.#firstNumber;
    const lastSeen = this.#lastSeen[position];
    if (lastSeen === undefined) failAt(line, `there is no candidate ${text}, as the file has ${this.#lastSeen.length}`);
    if (lastSeen === this.#ballots) failAt(line, `candidate ${text} is ranked twice`);
    this.#lastSeen[position] = this.#ballots;
    return position;
  }
}
