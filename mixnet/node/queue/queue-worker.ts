/** A worker's end of a guardian's queue. It keeps nothing, so it may be killed at any moment. */
import { EventEmitter } from 'node:events';
import pg from 'pg';
import { runTaskList, type WorkerEvents } from 'graphile-worker';
import type { Clock } from '@tabella/shared/clock';
import { sleepUnless } from '@tabella/shared/party/waiting';
import type { Runner, TaskInput } from '@tabella/shared/protocol/tasks';
import { fail, messageOf } from '@tabella/shared/refusal';
import { createLogger, type Logger } from '@tabella/service/logger';
import { causeOf, connectQueue, graphileLogger, prepareQueue } from './queue-database.ts';
import { TaskBatch, HEARTBEAT_MS, QueueStore, type TaskOutcome, type QueueSettings } from './queue-store.ts';

/** A new job is announced at once. One that was unlocked is not. */
const POLL_MS = 500;
/** For listening, the heartbeat and graphile-worker's own upkeep. */
const SPARE_CONNECTIONS = 3;
/** PostgreSQL's codes for a wrong user, password, database or privilege: waiting does not mend those. */
const LASTING_REFUSAL = /^(28...|3D000|42501)$/;

class QueueWorker {
  readonly #threads: Runner;
  readonly #log: Logger;
  readonly #clock: Clock;
  readonly #pool: pg.Pool;
  readonly #store: QueueStore;
  readonly #inHand = new Set<TaskBatch>();
  readonly #stop = new AbortController();
  #lastCause: string | undefined;
  #serving: Promise<void> | undefined;

  constructor({ url, self, threads, clock }: QueueSettings, log: Logger) {
    this.#clock = clock;
    this.#threads = threads;
    this.#log = log;
    this.#pool = connectQueue(url, threads.parallelism + SPARE_CONNECTIONS);
    this.#store = new QueueStore(this.#pool, self);
  }

  async start(): Promise<void> {
    try {
      await prepareQueue(this.#pool, this.#log);
    } catch (error) {
      if (error instanceof pg.DatabaseError && LASTING_REFUSAL.test(error.code ?? '')) {
        await this.#pool.end();
        fail('unavailable', `The guardian's PostgreSQL refuses this worker: ${error.message}.`);
      }
    }
    this.#serving = this.#serve();
  }

  /** The batches in hand go back to the queue at once. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#serving;
    await this.#pool.end();
  }

  async #serve(): Promise<void> {
    while (!this.#stop.signal.aborted) {
      await this.#shift().catch(async (error: unknown) => {
        const cause = causeOf(error);
        if (cause !== this.#lastCause)
          this.#log.warn({ cause }, "The guardian's database cannot be used; trying again");
        this.#lastCause = cause;
        await this.#pause();
      });
    }
  }

  /** Takes jobs until the first trouble with the database. The heartbeat ends with it, so it never vouches for a stuck pool. */
  async #shift(): Promise<void> {
    await prepareQueue(this.#pool, this.#log);
    const threads = this.#threads.parallelism;
    let trouble: unknown;
    const events = new EventEmitter() as WorkerEvents;
    events.on('worker:getJob:error', ({ error }) => (trouble = error));
    const jobs = runTaskList(
      {
        concurrency: threads,
        pollInterval: POLL_MS,
        noHandleSignals: true,
        logger: graphileLogger(this.#log),
        events,
        // Only with these does graphile-worker catch its own failure to record the end of a job.
        preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
      },
      { [this.#store.name]: (payload) => this.#take(TaskBatch.parse(payload)) },
      this.#pool,
    );
    jobs.promise.then(
      () => (trouble ??= new Error('The queue was shut down.')),
      (error: unknown) => (trouble ??= error),
    );

    try {
      for (let first = true; !this.#stop.signal.aborted; first = false) {
        if (trouble) throw trouble;
        await this.#store.beat(
          jobs.id,
          threads,
          [...this.#inHand].map(({ batch }) => batch),
        );
        if (first) this.#log.info({ worker: jobs.id, threads }, 'Waiting for batches');
        this.#lastCause = undefined;
        await this.#pause();
      }
    } finally {
      // Not awaited: it waits for the batches in hand, and for the database.
      Promise.resolve(jobs.gracefulShutdown()).catch(() => undefined);
      await this.#store.leave(jobs.id).catch(() => undefined);
    }
  }

  /** What this throws is the queue's failure, and the job is tried again. What the task throws goes to the guardian. */
  async #take(batch: TaskBatch): Promise<void> {
    const began = this.#clock.elapsed();
    this.#inHand.add(batch);
    try {
      if (!(await this.#store.isWanted(batch))) return;
      this.#log.info(batch, 'Batch taken');
      const input = (await this.#store.readInput(batch)) as TaskInput<TaskBatch['task']>;
      const outcome = await this.#threads.run(batch.task, input).then(
        (output): TaskOutcome => ({ output }),
        (error: unknown): TaskOutcome => ({ thrown: messageOf(error) }),
      );
      if (this.#stop.signal.aborted) throw new Error('The worker is stopping.');
      await this.#store.finish(batch, outcome);
      this.#log.info(
        { ...batch, ms: Math.round(this.#clock.elapsed() - began) },
        'thrown' in outcome ? 'Batch failed' : 'Batch done',
      );
    } catch (error) {
      this.#log.warn({ ...batch, cause: causeOf(error) }, 'Batch not finished');
      throw error;
    } finally {
      this.#inHand.delete(batch);
    }
  }

  #pause(): Promise<void> {
    return sleepUnless(this.#clock, HEARTBEAT_MS, this.#stop.signal);
  }
}

/** It waits for a database that is down, at its start and later. */
export async function startQueueWorker(
  settings: QueueSettings,
  log: Logger = createLogger(`${settings.self.name} worker`),
): Promise<{ close(): Promise<void> }> {
  const worker = new QueueWorker(settings, log);
  await worker.start();
  return worker;
}
