import { Rows } from '@tabella/shared/crypto/row-work';
import { present, range } from '@tabella/shared/lists';
import type { Runner, TaskInput, TaskName, TaskOutput } from '@tabella/shared/protocol/tasks';
import { LIST_WORK, ROW_STEPS, type WorkInGroup } from '@tabella/shared/tally/shuffle/tasks';
import type { TaskEnvironment } from '@tabella/shared/tasks/environment';
import { mapLimited } from '@tabella/shared/tasks/runner';

export interface ListProgress {
  readonly task: keyof typeof LIST_WORK;
  /** From 0 to 1. */
  share: number;
}

/** Shorter ranges cost more for each row. Longer ones leave a core idle at a round's end, and show no progress. */
const ROWS_A_RANGE = 500;
const MAX_RANGES_A_THREAD = 16;

const STEP_NAMES = Object.keys(ROW_STEPS) as (keyof typeof ROW_STEPS)[];
const isListWork = (name: TaskName): name is keyof typeof LIST_WORK => name in LIST_WORK;

/** A person waits for one list, so each shuffle, each check of one and each decryption is spread over all threads. */
export class SpreadRunner implements Runner {
  readonly parallelism: number;
  /** Oldest first. */
  readonly underWay = new Set<ListProgress>();
  readonly #threads: Runner;
  readonly #environment: TaskEnvironment;

  constructor(threads: Runner, environment: TaskEnvironment) {
    this.parallelism = threads.parallelism;
    this.#threads = threads;
    this.#environment = environment;
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (!isListWork(name)) return this.#threads.run(name, input);
    const progress = { task: name, share: 0 };
    this.underWay.add(progress);
    try {
      return (await this.#spread(LIST_WORK[name](input as never, this.#environment), progress)) as TaskOutput<Name>;
    } finally {
      this.underWay.delete(progress);
    }
  }

  async #spread({ group, rounds }: WorkInGroup<unknown>, progress: ListProgress): Promise<unknown> {
    const { parallelism } = this;
    let next = rounds.next([]);
    while (!next.done) {
      const round = next.value;
      const { count } = round;
      const step = present(
        STEP_NAMES.find((each) => ROW_STEPS[each] === round.step),
        'a step that threads know',
      );
      const each = Math.min(Math.ceil(count / parallelism / ROWS_A_RANGE), MAX_RANGES_A_THREAD);
      const ranges = Math.min(count, parallelism * each);
      const cut = (index: number): number => Math.floor((index * count) / ranges);
      const outputs = await mapLimited(range(ranges), parallelism, async (index) => {
        const input = round.inputFor(new Rows(group, cut(index), cut(index + 1)));
        const output = await this.#threads.run('rowStep', { group: group.name, step, input });
        progress.share += round.share / ranges;
        return output;
      });
      next = rounds.next(outputs);
    }
    return next.value;
  }
}
