/** One guardian's queue, as the guardian and its workers read and write it. */
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type pg from 'pg';
import * as z from 'zod';
import { packagePath } from '@tabella/native/package-root';
import type { Clock } from '@tabella/shared/clock';
import { authorityFingerprint } from '@tabella/shared/crypto/identity';
import type { Self } from '@tabella/shared/party/self';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { packParcel, PARCEL_VERSION, unpackParcel, type ParcelAddress } from './parcel.ts';

export interface QueueSettings {
  readonly clock: Clock;
  readonly url: string;
  readonly self: Self;
  /** This process's own threads. */
  readonly threads: Runner;
}

export const QUEUED_TASKS = ['shuffle', 'verifyShuffle', 'decrypt'] as const;

/** A job's payload. It is not secret, and a false one opens no parcel. */
export const TaskBatch = z.strictObject({ batch: z.uuid(), task: z.enum(QUEUED_TASKS) });
export type TaskBatch = z.infer<typeof TaskBatch>;

export type TaskOutcome = { readonly output: unknown } | { readonly thrown: string };

export interface LiveWorker {
  readonly id: string;
  readonly queue: string;
  readonly threads: number;
}

export interface QueuedJob {
  readonly id: string;
  readonly batch: string | null;
  readonly holder: string | null;
  /** Its holder is dead, or does not know that it holds it. */
  readonly abandoned: boolean;
  readonly exhausted: boolean;
}

export const HEARTBEAT_MS = 1000;
/** On the database's clock. A worker that was only slow does no harm: the first output of a batch stands. */
const LATELY = `now() - interval '5 seconds'`;
const MAX_ATTEMPTS = 3;
/** A batch has one input, so that parcel needs no random name. */
const INPUT = 'input';

const { version: RELEASE } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };

export class QueueStore {
  /** The jobs' task identifier. A worker with another key file or of another release never sees them. */
  readonly name: string;
  readonly #pool: pg.Pool;
  readonly #guardian: string;
  readonly #key: Uint8Array;

  constructor(pool: pg.Pool, self: Self) {
    this.#pool = pool;
    this.#guardian = authorityFingerprint(self.keys).slice(0, 32);
    this.name = `${this.#guardian}/${RELEASE}/${PARCEL_VERSION}`;
    this.#key = self.identity.derive('queue', this.name);
  }

  async add(batch: TaskBatch, input: unknown): Promise<void> {
    await this.#rows('insert into tabella_queue_1.batches (id, guardian) values ($1, $2)', batch.batch, this.#guardian);
    await this.#write({ ...batch, direction: 'input', parcel: INPUT }, input);
    await this.#rows(
      'select from graphile_worker.add_job($1, $2, job_key => $3, max_attempts => $4)',
      this.name,
      JSON.stringify(batch),
      batch.batch,
      MAX_ATTEMPTS,
    );
  }

  async isWanted({ batch }: TaskBatch): Promise<boolean> {
    return (await this.#rows('select from tabella_queue_1.batches where id = $1 and output is null', batch)).length > 0;
  }

  readInput(batch: TaskBatch): Promise<unknown> {
    return this.#read({ ...batch, direction: 'input', parcel: INPUT });
  }

  /** A crash part of the way leaves chunks that nothing names. They go with their batch. */
  async finish(batch: TaskBatch, outcome: TaskOutcome): Promise<void> {
    const parcel = randomUUID();
    await this.#write({ ...batch, direction: 'output', parcel }, outcome);
    await this.#rows(
      'update tabella_queue_1.batches set output = $2 where id = $1 and output is null',
      batch.batch,
      parcel,
    );
  }

  async readOutcome(batch: TaskBatch, parcel: string): Promise<TaskOutcome> {
    return (await this.#read({ ...batch, direction: 'output', parcel })) as TaskOutcome;
  }

  /** Those of earlier runs and releases too. */
  batches(): Promise<{ id: string; output: string | null }[]> {
    return this.#rows('select id, output from tabella_queue_1.batches where guardian = $1', this.#guardian);
  }

  async removeBatches(ids: readonly string[]): Promise<void> {
    if (ids.length > 0) await this.#rows('delete from tabella_queue_1.batches where id = any($1)', ids);
  }

  jobs(): Promise<QueuedJob[]> {
    return this.#rows(
      `select id, key as batch, locked_by as holder, locked_by is null and attempts >= max_attempts as exhausted,
         locked_by is not null and locked_at < ${LATELY} and not exists (
           select from tabella_queue_1.workers
           where workers.id = locked_by and seen_at >= ${LATELY} and key = any(batches)) as abandoned
       from graphile_worker.jobs where starts_with(task_identifier, $1)`,
      this.#guardian,
    );
  }

  /** graphile-worker leaves those that a worker holds. */
  async removeJobs(ids: readonly string[]): Promise<void> {
    if (ids.length > 0) await this.#rows('select from graphile_worker.complete_jobs($1)', ids);
  }

  /** By itself, graphile-worker would wait four hours. */
  async unlockJobsOf(worker: string): Promise<void> {
    await this.#rows('select graphile_worker.force_unlock_workers($1)', [worker]);
  }

  liveWorkers(): Promise<LiveWorker[]> {
    return this.#rows(`select id, queue, threads from tabella_queue_1.workers where seen_at >= ${LATELY}`);
  }

  async beat(worker: string, threads: number, batches: readonly string[]): Promise<void> {
    await this.#rows(
      `with swept as (delete from tabella_queue_1.workers where id <> $1 and seen_at < now() - interval '1 hour')
       insert into tabella_queue_1.workers values ($1, $2, $3, $4, now())
       on conflict (id) do update set batches = excluded.batches, seen_at = excluded.seen_at`,
      worker,
      this.name,
      threads,
      batches,
    );
  }

  async leave(worker: string): Promise<void> {
    await this.#rows('delete from tabella_queue_1.workers where id = $1', worker);
    await this.unlockJobsOf(worker);
  }

  async #write(address: ParcelAddress, value: unknown): Promise<void> {
    let position = 0;
    for (const chunk of packParcel(this.#key, address, value)) {
      const row = [address.batch, address.parcel, position++, chunk];
      await this.#rows('insert into tabella_queue_1.chunks values ($1, $2, $3, $4)', ...row);
    }
  }

  #read(address: ParcelAddress): Promise<unknown> {
    return unpackParcel(this.#key, address, async (position) => {
      const [chunk] = await this.#rows<{ content: Uint8Array }>(
        'select content from tabella_queue_1.chunks where batch = $1 and parcel = $2 and position = $3',
        address.batch,
        address.parcel,
        position,
      );
      return chunk?.content;
    });
  }

  async #rows<Row extends pg.QueryResultRow>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.#pool.query<Row>(text, values)).rows;
  }
}
