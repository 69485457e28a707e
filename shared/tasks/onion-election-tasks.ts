/** The cards and ballots of an election with onions. The mix net's own tasks are in `onion/tasks.ts`. */
import { ed25519Signer } from '../crypto/ed25519.ts';
import { issueOnionCards } from '../election/onion-cards.ts';
import { checkOnions, type OnionOfCard } from '../election/onion-checks.ts';
import { onionElectionOf } from '../election/onion-election.ts';
import { tasksWithin } from './environment.ts';

const inElection = tasksWithin(onionElectionOf);

export const ONION_ELECTION_TASKS = {
  issueOnionCards: inElection((election, input: { signingSeed: Uint8Array; style: string; units: string[] }, random) =>
    issueOnionCards(election, ed25519Signer(input.signingSeed), input.style, input.units, random),
  ),

  checkOnions: inElection((election, input: { items: OnionOfCard[] }, random) =>
    checkOnions(election, input.items, random),
  ),
};
