/** Which cards may log in, and which may vote. */
import type { BoardState, CardState } from '@tabella/shared/board/state';
import { cardThatMayVote } from '@tabella/shared/board/voting-steps';
import type { Clock } from '@tabella/shared/clock';
import { fail, isRefusal, refuse, type Refusal } from '@tabella/shared/refusal';

export const pastClosing = (state: BoardState, clock: Clock): boolean => clock.now() >= Date.parse(state.closesAt);

export function liveCard(state: BoardState, id: string): CardState {
  const card = state.cards.get(id) ?? fail('unknown-card', 'This card is not on the board.');
  return card.status === 'live' ? card : fail('revoked-card', 'This card has been revoked.');
}

/** `closed` may reach the board a moment after the closing time, but no ballot is taken in that moment. */
export function cardThatMayVoteNow(state: BoardState, id: string, clock: Clock): CardState | Refusal {
  const card = cardThatMayVote(state, id);
  return !isRefusal(card) && pastClosing(state, clock) ? refuse('closed', 'Voting has closed.') : card;
}
