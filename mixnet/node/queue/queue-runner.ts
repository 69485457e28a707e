/** The guardian's end of its queue. The queue only ever saves time: whatever it fails to do, the guardian does itself. */
import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Clock } from '@tabella/shared/clock';
import type { Runner, TaskInput, TaskName, TaskOutput } from '@tabella/shared/protocol/tasks';
import { coalesced } from '@tabella/shared/queues';
import { fail } from '@tabella/shared/refusal';
import { createLogger, type Logger } from '@tabella/service/logger';
import { causeOf, connectQueue, prepareQueue } from './queue-database.ts';
import {
  HEARTBEAT_MS,
  QUEUED_TASKS,
  QueueStore,
  type TaskBatch,
  type TaskOutcome,
  type QueueSettings,
} from './queue-store.ts';

const CONNECTIONS = 8;
const LOOK_WHILE_WAITING_MS = 50;

interface Waiter {
  /** With the name of the output's parcel. */
  resolve(parcel: string): void;
  reject(reason: unknown): void;
}

export class QueueRunner implements Runner {
  readonly #threads: Runner;
  readonly #log: Logger;
  readonly #clock: Clock;
  readonly #pool: pg.Pool;
  readonly #store: QueueStore;
  /** From before a batch's first row until its output is read. Every other batch of this guardian is removed. */
  readonly #wanted = new Set<string>();
  /** The batches whose job is in the queue. */
  readonly #waiters = new Map<string, Waiter>();
  #workerThreads = 0;
  #prepared = false;
  #closed = false;
  #lastReport = '';
  #cancelLook: (() => void) | undefined;

  constructor({ url, self, threads, clock }: QueueSettings, log: Logger) {
    this.#clock = clock;
    this.#threads = threads;
    this.#log = log;
    this.#pool = connectQueue(url, CONNECTIONS);
    this.#store = new QueueStore(this.#pool, self);
  }

  /** The guardian's own share keeps the next batches ready while every worker is busy. */
  get parallelism(): number {
    return this.#threads.parallelism + this.#workerThreads;
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const task = QUEUED_TASKS.find((queued) => queued === name);
    const outcome = task && this.#workerThreads > 0 && (await this.#viaWorker({ batch: randomUUID(), task }, input));
    if (!outcome) return this.#threads.run(name, input);
    if ('thrown' in outcome) throw new Error(outcome.thrown);
    return outcome.output as TaskOutput<Name>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#stopWaiting(new Error('The guardian is stopping.'));
    await this.look();
    await this.#pool.end();
  }

  /** Takes in what the database says, and sets the time of the next look. It never fails. */
  readonly look = coalesced(async () => {
    this.#cancelLook?.();
    try {
      if (!this.#prepared) await prepareQueue(this.#pool, this.#log);
      this.#prepared = true;
      await this.#countWorkers();
      await this.#reviewBatches();
    } catch (error) {
      // The database may come back empty.
      [this.#prepared, this.#workerThreads] = [false, 0];
      this.#report(
        'warn',
        { cause: causeOf(error) },
        'Its database cannot be used, so the guardian does its batches itself',
      );
      this.#stopWaiting(error);
    }
    const pause = this.#waiters.size > 0 ? LOOK_WHILE_WAITING_MS : HEARTBEAT_MS;
    if (!this.#closed) this.#cancelLook = this.#clock.after(pause, this.look);
  });

  async #viaWorker(batch: TaskBatch, input: unknown): Promise<TaskOutcome | undefined> {
    this.#wanted.add(batch.batch);
    try {
      await this.#store.add(batch, input);
      const parcel = await new Promise<string>((resolve, reject) => {
        this.#waiters.set(batch.batch, { resolve, reject });
        void this.look();
      });
      return await this.#store.readOutcome(batch, parcel);
    } catch (error) {
      if (this.#closed) fail('unavailable', 'The guardian is stopping.');
      this.#log.warn({ ...batch, cause: causeOf(error) }, 'The guardian does this batch itself');
      return undefined;
    } finally {
      this.#waiters.delete(batch.batch);
      this.#wanted.delete(batch.batch);
      if (!this.#closed) void this.look();
    }
  }

  async #countWorkers(): Promise<void> {
    const live = await this.#store.liveWorkers();
    const own = live.filter(({ queue }) => queue === this.#store.name);
    this.#workerThreads = own.reduce((sum, { threads }) => sum + threads, 0);
    const facts = { workers: own.length, threads: this.#workerThreads };
    const strangers = live.length > own.length && { withAnotherKeyFileOrRelease: live.length - own.length };
    if (own.length > 0) this.#report('info', { ...facts, ...strangers }, 'Workers are alive');
    else this.#report('warn', { ...strangers }, 'No worker is alive, so the guardian does its batches itself');
  }

  async #reviewBatches(): Promise<void> {
    // In this order: a waiter's job was added before it waited, and a job ends only after its output is stored.
    const waiters = [...this.#waiters];
    const jobs = await this.#store.jobs();
    const batches = await this.#store.batches();

    for (const [id, { resolve, reject }] of waiters) {
      const output = batches.find((batch) => batch.id === id)?.output;
      const job = jobs.find(({ batch }) => batch === id);
      if (output) resolve(output);
      else if (output === undefined || !job) reject(new Error('The database lost it.'));
      else if (job.exhausted) reject(new Error('Workers took it several times, and none finished it.'));
      else if (this.#workerThreads === 0) reject(new Error('No worker is alive.'));
    }
    for (const worker of new Set(jobs.flatMap(({ abandoned, holder }) => (abandoned && holder ? [holder] : [])))) {
      this.#log.warn({ worker }, 'A worker fell silent; its batches are free for others');
      await this.#store.unlockJobsOf(worker);
    }
    await this.#store.removeBatches(batches.map(({ id }) => id).filter((id) => !this.#wanted.has(id)));
    await this.#store.removeJobs(
      jobs.filter(({ batch, holder }) => !holder && !this.#wanted.has(batch ?? '')).map(({ id }) => id),
    );
  }

  #stopWaiting(reason: unknown): void {
    for (const { reject } of this.#waiters.values()) reject(reason);
  }

  /** Only when something has changed. */
  #report(level: 'info' | 'warn', facts: object, message: string): void {
    const report = JSON.stringify([facts, message]);
    if (report !== this.#lastReport) this.#log[level](facts, message);
    this.#lastReport = report;
  }
}

export async function startQueueRunner(
  settings: QueueSettings,
  log: Logger = createLogger(settings.self.name),
): Promise<QueueRunner> {
  const runner = new QueueRunner(settings, log);
  await runner.look();
  return runner;
}
