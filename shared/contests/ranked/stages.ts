import { ONE_VOTE } from '../../count/exact.ts';
import type { Ties } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import type { Rankings } from './rankings.ts';
import type { Stage } from './schema.ts';

/** Ballots that are each worth `value`, in parts of a vote. */
interface Parcel {
  readonly value: bigint;
  readonly ballots: number[];
}

/** The piles of papers in a count by transfers, with their history. It begins with the first preferences dealt out. */
export class Piles {
  readonly stages: Stage[] = [];
  readonly winners: string[] = [];
  readonly #rankings: Rankings;
  readonly #write: (parts: bigint) => string;
  readonly #continuing: boolean[];
  readonly #parcels: Parcel[][];
  readonly #totals: bigint[];
  readonly #history: (readonly bigint[])[] = [];

  constructor(rankings: Rankings, write: (parts: bigint) => string) {
    this.#rankings = rankings;
    this.#write = write;
    this.#continuing = rankings.candidates.map((_, candidate) => !rankings.withdrawn.has(candidate));
    this.#parcels = rankings.candidates.map(() => []);
    this.#totals = rankings.candidates.map(() => 0n);
    const all = { value: ONE_VOTE, ballots: rankings.weights.map((_, ballot) => ballot) };
    this.#deal('first-preferences', [], [all], BigInt(rankings.voters) * ONE_VOTE);
  }

  continuing(): number[] {
    return this.#continuing.flatMap((continues, candidate) => (continues ? [candidate] : []));
  }

  total(candidate: number): bigint {
    return at(this.#totals, candidate);
  }

  /** The votes of all continuing candidates. */
  inPlay(): bigint {
    return this.continuing().reduce((all, candidate) => all + this.total(candidate), 0n);
  }

  elect(candidates: readonly number[]): void {
    for (const candidate of candidates) this.#continuing[candidate] = false;
    this.winners.push(...this.#idsOf(candidates));
    at(this.stages, this.stages.length - 1).elected.push(...this.#idsOf(candidates));
  }

  /** Moves all their papers on, at the value that they came with. */
  exclude(candidates: readonly number[]): void {
    let moving = 0n;
    for (const candidate of candidates) {
      moving += this.total(candidate);
      this.#continuing[candidate] = false;
      this.#totals[candidate] = 0n;
    }
    const parcels = candidates.flatMap((candidate) => at(this.#parcels, candidate).splice(0));
    this.#deal('exclusion', candidates, parcels, moving);
  }

  /** Moves all the candidate's papers on, each at its share of what lies above `kept`, truncated once. */
  transferSurplus(candidate: number, kept: bigint): void {
    const total = this.total(candidate);
    const surplus = total - kept;
    this.#totals[candidate] = kept;
    const parcels = at(this.#parcels, candidate)
      .splice(0)
      .map(({ value, ballots }) => ({ value: (surplus * value) / total, ballots }));
    this.#deal('surplus', [candidate], parcels, surplus);
  }

  /**
   * The highest candidate, for a surplus, or the lowest, for an exclusion. Equals are told apart by the most recent
   * stage at which they differed, and else by lot. Undefined while that lot is missing.
   */
  pick(candidates: readonly number[], purpose: 'surplus' | 'exclusion', ties: Ties): number | undefined {
    let tied = candidates;
    for (const totals of this.#history.toReversed()) {
      const extreme = tied
        .map((candidate) => at(totals, candidate))
        .reduce((best, total) => ((purpose === 'surplus' ? total > best : total < best) ? total : best));
      tied = tied.filter((candidate) => totals[candidate] === extreme);
      if (tied.length === 1) return tied[0];
    }
    const drawn = ties.settle(this.#idsOf(tied), purpose)?.at(purpose === 'surplus' ? 0 : -1);
    return drawn === undefined ? undefined : this.#rankings.candidates.indexOf(drawn);
  }

  #idsOf(candidates: readonly number[]): string[] {
    return candidates.map((candidate) => at(this.#rankings.candidates, candidate));
  }

  #deal(action: Stage['action'], from: readonly number[], parcels: readonly Parcel[], moving: bigint): void {
    const received = this.#totals.map(() => 0n);
    let dealt = 0n;
    for (const { value, ballots } of parcels) {
      const heaps = new Map<number | undefined, { papers: number; ballots: number[] }>();
      for (const ballot of ballots) {
        const next = this.#rankings.favourite(ballot, this.#continuing);
        let heap = heaps.get(next);
        if (!heap) heaps.set(next, (heap = { papers: 0, ballots: [] }));
        heap.papers += this.#rankings.weights[ballot] ?? 0;
        heap.ballots.push(ballot);
      }
      for (const [next, heap] of heaps) {
        const worth = BigInt(heap.papers) * value;
        dealt += worth;
        if (next === undefined) continue;
        at(this.#parcels, next).push({ value, ballots: heap.ballots });
        received[next] = at(received, next) + worth;
        this.#totals[next] = this.total(next) + worth;
      }
    }
    this.#history.push([...this.#totals]);
    const held = this.#totals.reduce((all, total) => all + total, 0n);
    this.stages.push({
      action,
      from: this.#idsOf(from),
      received: received.map(this.#write),
      votes: this.#totals.map(this.#write),
      nonTransferable: this.#write(BigInt(this.#rankings.voters) * ONE_VOTE - held),
      roundingLoss: this.#write(moving - dealt),
      elected: [],
    });
  }
}
