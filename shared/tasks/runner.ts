/** Tasks are functions of plain data, by name. A runner decides on which thread or machine they run. */
import type { TaskEnvironment } from './environment.ts';

type Task = (input: never, environment: TaskEnvironment) => unknown;

export interface TaskRunner<Tasks extends Record<keyof Tasks, Task>> {
  /** How many tasks make progress at once. */
  readonly parallelism: number;
  run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0]): Promise<ReturnType<Tasks[Name]>>;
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
