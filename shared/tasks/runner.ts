import { TASKS, type TaskEnvironment } from './tasks.ts';

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export interface Runner {
  /** How many tasks make progress at once. */
  readonly parallelism: number;
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
}

export function runTask<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  environment: TaskEnvironment,
): TaskOutput<Name> {
  const task = TASKS[name] as (input: TaskInput<Name>, environment: TaskEnvironment) => TaskOutput<Name>;
  return task(input, environment);
}

/** Runs tasks on the calling thread: for code that is already in a worker. */
export function inlineRunner(environment: TaskEnvironment): Runner {
  return { parallelism: 1, run: async (name, input) => runTask(name, input, environment) };
}

/** Maps with at most `limit` calls under way, which bounds the memory that their inputs take. None starts after an error. */
export async function mapLimited<T, R>(items: readonly T[], limit: number, map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  let stopped = false;
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (stopped) return;
      results[index] = await map(item);
    }
  };
  await Promise.all(Array.from({ length: limit }, work)).finally(() => (stopped = true));
  return results;
}
