import type { BoardedBallot } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import type { BallotFault } from '@tabella/shared/election/card-checks';
import { chunks } from '@tabella/shared/lists';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { checkBoarded } from '@tabella/shared/protocol/verifiers';

const BALLOTS_A_TASK = 64;

/** Where a voter needs nothing of a guardian, it first meets a ballot on the board, and checks all of it there. */
export async function firstFault(
  state: BoardState,
  ballots: readonly BoardedBallot[],
  runner: Runner,
): Promise<BallotFault | undefined> {
  const parts = chunks(ballots, BALLOTS_A_TASK).map((part) => checkBoarded(state, part, runner));
  return (await Promise.all(parts)).flat().find((verdict) => verdict !== undefined);
}
