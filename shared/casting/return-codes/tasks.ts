/** The heavy steps of casting with return codes. */
import { ed25519Signer } from '../../crypto/ed25519.ts';
import type { CardPlace, PublicCard } from '../../election/public-card.ts';
import type { Ballot } from '../../format/ballots.ts';
import { elGamalElectionOf } from '../../tally/shuffle/election.ts';
import { tasksWithin } from '../../tasks/environment.ts';
import { answerBallots, type BallotToAnswer } from './answers.ts';
import { checkBallots, checkConfirmedBallots, type BallotOnBoard } from './ballot-checks.ts';
import { issueCards } from './card-issuing.ts';

const inElection = tasksWithin(elGamalElectionOf);

export const RETURN_CODE_TASKS = {
  issueCards: inElection(
    (election, input: { signingSeed: Uint8Array; masterKeys: Uint8Array[]; places: CardPlace[] }, random) =>
      issueCards(
        election,
        { registrar: ed25519Signer(input.signingSeed), masterKeys: input.masterKeys },
        input.places,
        random,
      ),
  ),

  checkBallots: inElection((election, input: { items: { card: PublicCard; ballot: Ballot }[] }, random) =>
    checkBallots(election, input.items, random),
  ),

  checkConfirmedBallots: inElection((election, input: { items: BallotOnBoard[] }, random) =>
    checkConfirmedBallots(election, input.items, random),
  ),

  answerBallots: inElection(
    (
      election,
      input: {
        id: string;
        signingSeed: Uint8Array;
        codesSecrets: Uint8Array;
        replySeed: Uint8Array;
        items: BallotToAnswer[];
      },
      random,
    ) => answerBallots(election, { ...input, signer: ed25519Signer(input.signingSeed) }, input.items, random),
  ),
};
