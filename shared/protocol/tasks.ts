/** All heavy cryptography, of every scheme. */
import { CAST_OR_AUDIT_TASKS } from '../casting/cast-or-audit/tasks.ts';
import { LINK_TASKS } from '../casting/link/tasks.ts';
import { RETURN_CODE_TASKS } from '../casting/return-codes/tasks.ts';
import { SHUFFLE_TASKS } from '../tally/shuffle/tasks.ts';
import { ONION_TASKS } from '../tally/trip-wires/onion/tasks.ts';
import { CARD_TASKS } from '../tasks/card-tasks.ts';
import type { TaskEnvironment } from '../tasks/environment.ts';
import type { TaskRunner } from '../tasks/runner.ts';

export const TASKS = {
  ...CARD_TASKS,
  ...RETURN_CODE_TASKS,
  ...LINK_TASKS,
  ...CAST_OR_AUDIT_TASKS,
  ...SHUFFLE_TASKS,
  ...ONION_TASKS,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;
export type Runner = TaskRunner<typeof TASKS>;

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
