/** The tasks that every scheme has. */
import { ed25519Signer, type SignatureCheck } from '../crypto/ed25519.ts';
import { checkCards } from '../election/card-checks.ts';
import { issuePlainCards } from '../election/card-issuing.ts';
import { commonElectionOf } from '../election/election.ts';
import type { CardPlace, PublicCard } from '../election/public-card.ts';
import { tasksWithin, type TaskEnvironment } from './environment.ts';
import type { TaskRunner } from './runner.ts';

const inAnyElection = tasksWithin(commonElectionOf);

export const CARD_TASKS = {
  issuePlainCards: inAnyElection((election, input: { signingSeed: Uint8Array; places: CardPlace[] }, random) =>
    issuePlainCards(election, ed25519Signer(input.signingSeed), input.places, random),
  ),

  checkCards: inAnyElection((election, input: { cards: PublicCard[] }, random) =>
    checkCards(election, input.cards, random),
  ),

  checkVoterSignatures: inAnyElection((election, input: { checks: SignatureCheck[] }, random) =>
    election.suite.voterKeys.verify(input.checks, random),
  ),

  checkSignatures: (input: { checks: SignatureCheck[] }, { backend, random }: TaskEnvironment): boolean[] =>
    backend.verifyEd25519(input.checks, random),
};

export type CardRunner = TaskRunner<typeof CARD_TASKS>;
