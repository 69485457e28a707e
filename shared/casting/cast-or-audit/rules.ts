/** The board's rules for ballots that are cast or audited. */
import { signingContext, type CastingRules } from '../../board/state.ts';
import { cardThatMayVote, putInBox } from '../../board/voting-steps.ts';
import { trackerOf } from '../../format/ballots.ts';
import { isRefusal, refuse } from '../../refusal.ts';

export const castOrAuditRules: CastingRules = {
  start: () => ({}),
  tablesPerCard: () => 0,
  chainsBallots: false,
  registrarIsWitness: false,
  steps: {
    // Its signature is too heavy for the fold, and the onion too long to keep.
    ballot(state, { body: { ballot } }) {
      if (!('onion' in ballot)) return refuse('malformed', 'The ballot is of another suite.');
      const card = cardThatMayVote(state, ballot.card);
      return isRefusal(card) ? card : putInBox(state, card, trackerOf(signingContext(state), ballot), '');
    },
  },
};
