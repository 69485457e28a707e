/** Small tools for ordering and grouping asynchronous work. */
import { at } from '@tabella/shared/lists';

/** Runs actions one after another, whether or not they fail. */
export function serialQueue(): <T>(action: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (action) => {
    const result = last.then(action);
    last = result.catch(() => undefined);
    return result;
  };
}

/**
 * Groups the calls that arrive while earlier ones are under way. A lone call starts at once, so grouping costs no
 * delay when there is no load. `run` gives one output for each input; if it throws, its whole group fails.
 */
export function batched<Input, Output>(
  limits: { size: number; atOnce: number },
  run: (inputs: Input[]) => Promise<readonly Output[]>,
): (input: Input) => Promise<Output> {
  const waiting: { input: Input; resolve: (output: Output) => void; reject: (error: unknown) => void }[] = [];
  let running = 0;

  async function drain(): Promise<void> {
    running++;
    while (waiting.length > 0) {
      const group = waiting.splice(0, limits.size);
      try {
        const outputs = await run(group.map(({ input }) => input));
        if (outputs.length !== group.length) throw new RangeError('A batch gave the wrong number of outputs');
        outputs.forEach((output, index) => at(group, index).resolve(output));
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    running--;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (running < limits.atOnce) void drain();
    });
}

/** Each call waits for a run that begins after it; calls that wait together share one. */
export function coalesced(run: () => Promise<void>): () => Promise<void> {
  const call = batched<undefined, undefined>({ size: Infinity, atOnce: 1 }, async (calls) => {
    await run();
    return calls;
  });
  return () => call(undefined);
}

const RETRY_AFTER_MS = 1000;

/** Background work by name: a job is never under way twice, and one that failed rests before it may start again. */
export class Jobs {
  readonly #running = new Map<string, Promise<void>>();
  readonly #failures = new Map<string, { at: number; error: unknown }>();
  readonly #onEnd: (name: string, failure?: { error: unknown; repeated: boolean }) => void;

  constructor(onEnd: (name: string, failure?: { error: unknown; repeated: boolean }) => void) {
    this.#onEnd = onEnd;
  }

  get running(): number {
    return this.#running.size;
  }

  /** Why this job failed the last time that it ran, if it did. */
  failureOf(name: string): unknown {
    return this.#failures.get(name)?.error;
  }

  start(name: string, job: () => Promise<void>): void {
    const before = this.#failures.get(name);
    if (this.#running.has(name) || (before && Date.now() - before.at < RETRY_AFTER_MS)) return;
    const ended = Promise.resolve()
      .then(job)
      .then(
        () => {
          this.#running.delete(name);
          this.#failures.delete(name);
          this.#onEnd(name);
        },
        (error: unknown) => {
          this.#running.delete(name);
          this.#failures.set(name, { at: Date.now(), error });
          this.#onEnd(name, { error, repeated: String(error) === String(before?.error) });
        },
      );
    this.#running.set(name, ended);
  }
}
