/** In a link election the registrar keeps start codes until the close, for reminders and for voters who sign on. */
import type { BoardState } from '@tabella/shared/board/state';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { at } from '@tabella/shared/lists';
import { refuse, type Refusal } from '@tabella/shared/refusal';
import type { Holder } from '../register/changes.ts';
import { bearerOf, isBeingReplaced } from '../register/proxies.ts';
import type { Register } from '../register/register.ts';
import { presentCard } from '../register/voter-status.ts';

/** The voter's live card, whether or not it has cast. The caller must have made sure that it goes to `to` alone. */
export function liveCardOf(register: Register, holder: Holder, state: BoardState, to = holder): PrintedCard | Refusal {
  if (state.closed) return refuse('closed', 'Voting has closed.');
  const present = presentCard(holder, state);
  const origin = register.originOf(present?.id);
  if (!present || !origin) return refuse('out-of-turn', 'This voter has no card yet.');
  if (present.card.status !== 'live') return refuse('revoked-card', 'This voter can no longer vote online.');
  // A correction that is not on the board yet must not get the old card, which may still cast or have cast.
  if (origin.voter.email !== holder.voter.email) return refuse('out-of-turn', 'This voter’s card is being replaced.');
  if (bearerOf(register, holder, state)?.id !== to.voter.id) return refuse('forbidden', 'Another voter has this card.');
  if ((origin.proxy ?? register.originOf(holder.cards.at(-1))?.proxy) && isBeingReplaced(holder, state))
    return refuse('out-of-turn', 'This voter’s card is being replaced.');
  // No backup holds the keys of cards.
  if (register.store.isErased(origin.change.id))
    return refuse('not-found', 'The registrar no longer has this card. The organisers must replace it.');
  return at(register.store.readCards(origin.change.id, [origin.position]), 0);
}
