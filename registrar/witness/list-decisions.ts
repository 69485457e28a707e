/** The registrar signs what its own copy of the board has settled about each small list. */
import { answerDueFrom } from '@tabella/shared/board/consents';
import { boxListsOf, type BoardState } from '@tabella/shared/board/state';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import type { Job } from '@tabella/shared/party/jobs';

/** That copy is on disk and never forks, so after a crash it signs the same again. A restored one may have forgotten. */
export function listDecisionJobs(follower: BoardFollower, state: BoardState): Job[] {
  return boxListsOf(state).flatMap((list) => {
    const type = answerDueFrom(state, 'registrar', list);
    if (!type) return [];
    const run = (): Promise<void> => follower.publish(follower.sign(state, { type, body: { list: list.number } }));
    return [{ name: `${type} ${list.number}`, needsIntactStore: true, run }];
  });
}
