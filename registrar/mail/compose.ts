/** A letter's message, made when its turn comes: by then its voter may have voted, or have another card. */
import type { BoardState } from '@tabella/shared/board/state';
import { at } from '@tabella/shared/lists';
import { printJobFor } from '../pdf/cards-pdf.ts';
import type { Register } from '../register.ts';
import { presentCard } from '../voters/standing.ts';
import { answerFor } from './card-requests.ts';
import { answerToRequest, cardMessage, reminderMessage } from './messages.ts';
import type { Fate, Letter } from './postbag.ts';
import type { Message } from './smtp.ts';

export interface Circumstances {
  readonly publicUrl: string;
  readonly now: number;
  readonly takesRequests: boolean;
}

export function compose(
  register: Register,
  state: BoardState,
  { mailing, voterId }: Letter,
  { publicUrl, now, takesRequests }: Circumstances,
): { message: Message } | { fate: Fate } {
  const holder = register.holder(voterId);
  const { voter } = holder;
  const job = printJobFor(state, { publicUrl, language: mailing.language });
  const dropped = { fate: { state: 'dropped', at: now } } as const;
  if (mailing.kind === 'link') {
    const answer = takesRequests && answerFor(register, holder, state, mailing.language, now);
    return answer ? { message: answerToRequest(job, voter, answer) } : dropped;
  }

  const present = presentCard(holder, state);
  if (present?.card.status !== 'live' || present.card.ballot) return dropped;
  if (mailing.kind === 'reminder') return { message: reminderMessage(job, voter, takesRequests) };

  const origin = register.originOf(present.id);
  if (origin?.change.id !== mailing.about) return dropped;
  // As after a restore from a backup, which never holds the keys of cards.
  if (register.store.isErased(mailing.about))
    return { fate: { state: 'failed', at: now, reason: 'The registrar no longer has this card. Replace it.' } };
  const card = at(register.store.readCards(mailing.about, [origin.position]), 0);
  return { message: cardMessage(job, voter, card, holder.cards[0] !== card.id) };
}
