/** The cards and ballots of an election with onions. The mix net's own tasks are in `onion/tasks.ts`. */
import { issueOnionCards } from '../casting/cast-or-audit/onion-cards.ts';
import { checkOnions, type OnionOfCard } from '../casting/cast-or-audit/onion-checks.ts';
import { ed25519Signer } from '../crypto/ed25519.ts';
import { onionElectionOf } from '../tally/trip-wires/election.ts';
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
