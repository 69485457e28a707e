/**
 * Work on a long list, in rounds. Within a round the rows are independent, so whoever runs it may cut them into ranges
 * for several threads. The outcome does not depend on the cuts.
 */
import { column, type Ciphertexts } from './ciphertexts.ts';
import { range } from '../lists.ts';
import { concat } from './bytes.ts';
import { decodeTrusted, type Elements, type Group } from './group.ts';
import type { Scalars } from './scalars.ts';

/** Some rows of a list. What it cuts out is a copy, since a view would take its whole buffer along to another thread. */
export class Rows {
  readonly start: number;
  readonly end: number;
  readonly #group: Group;

  constructor(group: Group, start: number, end: number) {
    [this.#group, this.start, this.end] = [group, start, end];
  }

  bytes(bytes: Uint8Array, size = this.#group.elementLength): Uint8Array {
    return new Uint8Array(bytes.subarray(this.start * size, this.end * size));
  }

  scalars({ bytes, bits }: Scalars): Scalars {
    return { bytes: this.bytes(bytes, this.#group.scalars.byteLength), length: this.end - this.start, bits };
  }

  columns(list: Ciphertexts): Uint8Array[] {
    return range(list.width + 1).map((index) => this.bytes(column(this.#group, list, index)));
  }
}

export interface Round<Input = unknown, Output = unknown> {
  readonly count: number;
  /** Roughly how much of the whole work this round is, for showing progress. */
  readonly share: number;
  /** Its input and its output are plain data. */
  step(group: Group, input: Input): Output;
  inputFor(rows: Rows): Input;
}

export type RowWork<Result> = Generator<Round, Result, unknown[]>;

/** Gives the step's output for each range, in order. */
export function* inRanges<Input, Output>(round: Round<Input, Output>): RowWork<Output[]> {
  return (yield round) as Output[];
}

/** On this thread, with all rows in one range. */
export function runWhole<Result>(group: Group, work: RowWork<Result>): Result {
  let next = work.next([]);
  while (!next.done) {
    const { step, inputFor, count } = next.value;
    next = work.next([step(group, inputFor(new Rows(group, 0, count)))]);
  }
  return next.value;
}

/** Of the encoded factor that each range gave under this name. */
export function productOf<Name extends string>(
  group: Group,
  parts: readonly Record<Name, Uint8Array>[],
  name: Name,
): Elements {
  return group.product(decodeTrusted(group, concat(parts.map((part) => part[name]))));
}
