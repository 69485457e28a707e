/** What a task is given beside its input. */
import type { Backend } from '../crypto/backend.ts';
import type { Random } from '../crypto/random.ts';
import type { Election, ElectionSetup } from '../election/election.ts';

export interface TaskEnvironment {
  readonly backend: Backend;
  readonly random: Random;
}

/** An election as plain data. */
export interface ElectionReference {
  readonly fingerprint: string;
  readonly setup: ElectionSetup;
}

export function referenceTo({ fingerprint, setup }: Election): ElectionReference {
  return { fingerprint, setup };
}

const MAX_CACHED_ELECTIONS = 32;

type Within<E> = <Input, Output>(
  task: (election: E, input: Input, random: Random) => Output,
) => (input: Input & { election: ElectionReference }, environment: TaskEnvironment) => Output;

/** Makes tasks that work within an election, which `electionOf` builds once from its set-up. */
export function tasksWithin<E extends Election>(electionOf: (setup: ElectionSetup, backend: Backend) => E): Within<E> {
  const elections = new Map<string, E>();

  function electionFor({ fingerprint, setup }: ElectionReference, backend: Backend): E {
    const cached = elections.get(`${backend.name} ${fingerprint}`);
    if (cached) return cached;
    if (elections.size >= MAX_CACHED_ELECTIONS) elections.clear();
    const election = electionOf(setup, backend);
    elections.set(`${backend.name} ${election.fingerprint}`, election);
    return election;
  }

  return (task) =>
    (input, { backend, random }) =>
      task(electionFor(input.election, backend), input, random);
}
