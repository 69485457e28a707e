/** The heavy steps of casting by link. */
import type { LockedBallot } from '../../format/ballots.ts';
import { elGamalElectionOf } from '../../tally/shuffle/election.ts';
import { tasksWithin } from '../../tasks/environment.ts';
import { checkLinkBallots, checkLockedBallots, checkLocks, type BallotOfCard } from './ballot-checks.ts';

const inElection = tasksWithin(elGamalElectionOf);

export const LINK_TASKS = {
  checkLinkBallots: inElection((election, input: { items: BallotOfCard[] }, random) =>
    checkLinkBallots(election, input.items, random),
  ),

  checkLocks: inElection((election, input: { items: LockedBallot[] }, random) =>
    checkLocks(election, input.items, random),
  ),

  checkLockedBallots: inElection((election, input: { items: (BallotOfCard & LockedBallot)[] }, random) =>
    checkLockedBallots(election, input.items, random),
  ),
};
