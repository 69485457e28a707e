import type { Runner, TaskInput, TaskName, TaskOutput } from '@tabella/shared/protocol/tasks';

export type TaskWorker = Pick<Runner, 'run'>;

/** Gives each task to the first worker that is free. A worker starts when it is first needed. */
export function taskPool(size: number, start: () => Promise<TaskWorker>): Runner {
  const idle: Promise<TaskWorker>[] = [];
  const waiting: ((worker: Promise<TaskWorker>) => void)[] = [];
  let started = 0;

  async function run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const worker = idle.pop() ?? (started++ < size ? start() : new Promise((resolve) => waiting.push(resolve)));
    try {
      return await (await worker).run(name, input);
    } finally {
      const next = waiting.shift();
      if (next) next(worker);
      else idle.push(worker);
    }
  }
  return { parallelism: size, run };
}
