/** An external merge sort of records of one length. */
import { compareBytes, concat, split } from '../../../crypto/bytes.ts';
import { at } from '../../../lists.ts';
import type { ByteSource, Spill, SpillStore } from '../../../tasks/spill.ts';
import { inBatches } from './streams.ts';

/** Each run that is being merged takes an open file and a buffer. */
const MAX_RUNS_PER_MERGE = 128;
const BUFFER_BYTES = 2 ** 17;

const recordsABuffer = (length: number): number => Math.ceil(BUFFER_BYTES / length);

/** Reads a list record by record. */
export class Cursor {
  /** Undefined before the first `advance`, and at the end. */
  record: Uint8Array | undefined;
  readonly #batches: AsyncGenerator<Uint8Array, void>;
  readonly #length: number;
  #rest: Uint8Array = new Uint8Array();

  constructor(source: ByteSource, length: number) {
    this.#batches = inBatches(source, length, recordsABuffer(length));
    this.#length = length;
  }

  async advance(): Promise<Uint8Array | undefined> {
    if (this.#rest.length === 0) this.#rest = (await this.#batches.next()).value ?? this.#rest;
    this.record = this.#rest.length > 0 ? this.#rest.subarray(0, this.#length) : undefined;
    this.#rest = this.#rest.subarray(this.#length);
    return this.record;
  }
}

async function* merge(runs: readonly ByteSource[], length: number): AsyncGenerator<Uint8Array, void> {
  /** The least record is last. */
  const heads: { record: Uint8Array; cursor: Cursor }[] = [];
  const enqueue = (cursor: Cursor, record: Uint8Array | undefined): void => {
    if (!record) return;
    let [low, high] = [0, heads.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareBytes(at(heads, middle).record, record) > 0) low = middle + 1;
      else high = middle;
    }
    heads.splice(low, 0, { record, cursor });
  };

  for (const cursor of runs.map((run) => new Cursor(run, length))) enqueue(cursor, await cursor.advance());
  const merged: Uint8Array[] = [];
  for (let head = heads.pop(); head; head = heads.pop()) {
    if (merged.push(head.record) === recordsABuffer(length)) yield concat(merged.splice(0));
    enqueue(head.cursor, await head.cursor.advance());
  }
  if (merged.length > 0) yield concat(merged);
}

function* inBuffers(records: readonly Uint8Array[], length: number): Generator<Uint8Array> {
  const size = recordsABuffer(length);
  for (let start = 0; start < records.length; start += size) yield concat(records.slice(start, start + size));
}

/** What the view of one record costs while it is sorted. */
const VIEW_BYTES = 128;

export class Sorter {
  readonly #store: SpillStore;
  readonly #length: number;
  readonly #mostHeld: number;
  #held: Uint8Array[] = [];
  /** A run of tier `n + 1` was merged from runs of tier `n`. */
  readonly #tiers: Spill[][] = [];

  /** `share` is this sort's part of the store's memory. */
  constructor(store: SpillStore, recordLength: number, share = 1) {
    this.#store = store;
    this.#length = recordLength;
    this.#mostHeld = (share * store.memoryBytes) / (recordLength + VIEW_BYTES);
  }

  /** Takes whole records. */
  async add(records: Uint8Array): Promise<void> {
    for (const record of split(records, this.#length)) {
      if (this.#held.push(record) < this.#mostHeld) continue;
      const run = this.#sortedHeld();
      this.#held = [];
      await this.#spill(run, 0);
    }
  }

  /** All that was added, ascending, in chunks of whole records. It can be read more than once. */
  sorted(): AsyncGenerator<Uint8Array, void> {
    return merge([this.#sortedHeld(), ...this.#tiers.flat().map((run) => run.read())], this.#length);
  }

  async discard(): Promise<void> {
    this.#held = [];
    await Promise.all(this.#tiers.splice(0).flatMap((runs) => runs.map((run) => run.discard())));
  }

  #sortedHeld(): ByteSource {
    return inBuffers(this.#held.sort(compareBytes), this.#length);
  }

  async #spill(run: ByteSource, tier: number): Promise<void> {
    const runs = (this.#tiers[tier] ??= []);
    if (runs.push(await this.#store.write(run)) < MAX_RUNS_PER_MERGE) return;
    const sources = runs.map((spill) => spill.read());
    await this.#spill(merge(sources, this.#length), tier + 1);
    await Promise.all(runs.splice(0).map((spill) => spill.discard()));
  }
}
