import type { BoardedBallot } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import type { BallotFault } from '@tabella/shared/election/card-checks';
import { chunks } from '@tabella/shared/lists';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { checkBoarded } from '@tabella/shared/protocol/verifiers';
import type { CastingPart } from '../../scheme-parts.ts';

const BALLOTS_A_TASK = 64;

/** A voter who casts or audits needs nothing of a guardian, so all that is left to do is to check the board. */
export class OnionBallotChecker implements CastingPart {
  readonly #runner: Runner;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  async faultAmong(state: BoardState, ballots: readonly BoardedBallot[]): Promise<BallotFault | undefined> {
    const parts = chunks(ballots, BALLOTS_A_TASK).map((part) => checkBoarded(state, part, this.#runner));
    return (await Promise.all(parts)).flat().find((verdict) => verdict !== undefined);
  }
}
