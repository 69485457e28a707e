/** The heavy step of checking cast onions. */
import { onionElectionOf } from '../../tally/trip-wires/election.ts';
import { tasksWithin } from '../../tasks/environment.ts';
import { checkOnions, type OnionOfCard } from './onion-checks.ts';

const inElection = tasksWithin(onionElectionOf);

export const CAST_OR_AUDIT_TASKS = {
  checkOnions: inElection((election, input: { items: OnionOfCard[] }, random) =>
    checkOnions(election, input.items, random),
  ),
};
