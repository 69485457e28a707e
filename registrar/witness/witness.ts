/** What the registrar adds to its work on cards where no guardian is awake while voting is open. */
import type { BoardedBallot, UnsignedEntry } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import { wordsAwaitedFrom } from '@tabella/shared/casting/link/state';
import { chunks, present } from '@tabella/shared/lists';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import { CloseSighting } from '@tabella/shared/party/close-sighting';
import type { Job } from '@tabella/shared/party/jobs';
import { fail } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/environment';
import { boxStep, extensionStep, wordsStep, type DueEntry } from './witness-steps.ts';

const LOCKS_A_TASK = 512;

export interface Witness {
  dueJobs(state: BoardState): Job[];
  allowsCards(state: BoardState): boolean;
  /** What `cards-closed` holds beside `previous`. Undefined while that entry is not due. */
  closing(state: BoardState): DueEntry<{ box: string; closesAt: string; at: string } | undefined> | undefined;
  checkBallots(state: BoardState, ballots: readonly BoardedBallot[]): Promise<void>;
}

/** Where guardians are the witnesses. */
export const NO_WITNESS: Witness = {
  dueJobs: () => [],
  allowsCards: () => true,
  closing: () => ({ body: undefined }),
  checkBallots: () => Promise.resolve(),
};

/** `checkCeremony` throws unless the guardians' proofs hold. */
export function witnessOf(follower: BoardFollower, checkCeremony: (state: BoardState) => Promise<void>): Witness {
  const { clock, runner } = follower.party;
  const sighting = new CloseSighting(follower);
  const publish = (state: BoardState, entry: UnsignedEntry): Promise<void> =>
    follower.publish(follower.sign(state, entry));

  return {
    dueJobs(state) {
      const [words, extension] = [wordsStep(state), extensionStep(state, clock.now())];
      const jobs: Job[] = [];
      if (words) {
        const run = (): Promise<void> =>
          checkCeremony(state).then(() => publish(state, { type: 'words-confirmation', body: words.body }));
        jobs.push({ name: 'words', needs: words.needs, run });
      }
      if (extension) {
        const run = (): Promise<void> => publish(state, { type: 'extension-consent', body: extension.body });
        jobs.push({ name: `extension ${extension.body.closesAt}`, needs: extension.needs, run });
      }
      if (state.closed && sighting.at === undefined) jobs.push({ name: 'note close', run: () => sighting.note() });
      return jobs;
    },

    allowsCards: (state) => wordsAwaitedFrom(state).length === 0,

    closing: (state) => (sighting.at === undefined ? undefined : boxStep(state, clock.now(), sighting.at)),

    async checkBallots(state, boarded) {
      const election = referenceTo(present(state.election, 'the keys'));
      // The fold has refused any other.
      const ballots = boarded.filter((ballot) => 'lock' in ballot);
      const parts = chunks(ballots, LOCKS_A_TASK).map((items) => runner.run('checkLocks', { election, items }));
      const fault = (await Promise.all(parts)).flat().find((verdict) => verdict !== undefined);
      if (fault) fail('invalid-ballot', `The board holds a bad ballot. ${fault.message}`);
    },
  };
}
