/** The heavy steps of issuing cards for onions, and of checking cast ones. */
import { ed25519Signer } from '../../crypto/ed25519.ts';
import { onionElectionOf } from '../../tally/trip-wires/election.ts';
import { tasksWithin } from '../../tasks/environment.ts';
import { issueOnionCards } from './onion-cards.ts';
import { checkOnions, type OnionOfCard } from './onion-checks.ts';

const inElection = tasksWithin(onionElectionOf);

export const CAST_OR_AUDIT_TASKS = {
  issueOnionCards: inElection((election, input: { signingSeed: Uint8Array; style: string; units: string[] }, random) =>
    issueOnionCards(election, ed25519Signer(input.signingSeed), input.style, input.units, random),
  ),

  checkOnions: inElection((election, input: { items: OnionOfCard[] }, random) =>
    checkOnions(election, input.items, random),
  ),
};
