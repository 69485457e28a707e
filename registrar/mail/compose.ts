/** A letter's message, made when its turn comes: by then its voter may have voted, or have another card. */
import type { BoardState } from '@tabella/shared/board/state';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { castingOf } from '@tabella/shared/format/schemes';
import { at } from '@tabella/shared/lists';
import { printJobFor } from '../pdf/cards-pdf.ts';
import type { Register } from '../register/register.ts';
import { presentCard } from '../register/voter-status.ts';
import type { Fate, Letter } from '../store/mail-queue.ts';
import { answerFor } from './card-requests.ts';
import type { CardNews } from './message-parts.ts';
import { answerToRequest, CARD_MESSAGES } from './messages.ts';
import { noticeMessage } from './notice-message.ts';
import type { Message } from './smtp.ts';

export interface MailContext {
  readonly publicUrl: string;
  readonly now: number;
  readonly takesRequests: boolean;
  /** Officials read the outbox, so a message for it has no code and no token. */
  readonly forOutbox: boolean;
}

export type Composed =
  /** `card` is the position of the card whose codes it holds. */
  { message: Message; card?: number } | { fate: Fate };

const blank = (code: string): string => 'X'.repeat(code.length);

function blanked({
  id,
  style,
  unit,
  startCode,
  returnCodes,
  confirmationCode,
  finalisationCode,
}: PrintedCard): PrintedCard {
  return {
    ...{ id: blank(id), style, unit, startCode: blank(startCode) },
    returnCodes: returnCodes.map((fields) => fields.map((codes) => codes.map(blank))),
    ...{ confirmationCode: blank(confirmationCode), finalisationCode: blank(finalisationCode) },
  };
}

export function compose(
  register: Register,
  state: BoardState,
  { mailing, position, voterId }: Letter,
  { publicUrl, now, takesRequests, forOutbox }: MailContext,
): Composed {
  const holder = register.holder(voterId);
  const { voter } = holder;
  if (mailing.kind === 'notice')
    return { message: noticeMessage(printJobFor(state, { publicUrl }), voter, at(mailing.notices ?? [], position)) };

  const job = printJobFor(state, { publicUrl, language: mailing.language });
  const dropped = { fate: { state: 'dropped', at: now } } as const;
  if (mailing.kind === 'link') {
    const answer = takesRequests && answerFor(register, holder, state, mailing.language, now);
    if (!answer) return dropped;
    const shown = forOutbox && typeof answer !== 'string' ? { token: blank(answer.token) } : answer;
    return { message: answerToRequest(job, voter, shown) };
  }

  const present = presentCard(holder, state);
  const origin = register.originOf(present?.id);
  if (present?.card.status !== 'live' || !origin) return dropped;
  const { ballot, batch, weight } = present.card;
  const { store } = register;
  const news: CardNews = {
    job,
    // A correction that is not on the board yet must not get the old card.
    voter: origin.voter,
    card() {
      // As after a restore from a backup, which never holds the keys of cards.
      if (store.isErased(origin.change.id)) return undefined;
      const card = at(store.readCards(origin.change.id, [origin.position]), 0);
      return forOutbox ? blanked(card) : card;
    },
    weight,
    isOpen: state.openedAt !== undefined,
    isReplacement: holder.cards[0] !== present.id,
    hasVoted: ballot !== undefined,
    mayAsk: takesRequests,
  };
  const messages = CARD_MESSAGES[castingOf(state.manifest)];
  if (mailing.kind === 'reminder')
    return ballot || !origin.voter.email ? dropped : { message: messages.reminder(news) };

  // A ballot from before this card was made is one that it has taken over.
  if (origin.change.id !== mailing.about || (ballot && ballot.index > batch.index)) return dropped;
  const card = news.card();
  if (!card)
    return { fate: { state: 'failed', at: now, reason: 'The registrar no longer has this card. Replace it.' } };
  const message = messages.card(news, card);
  return forOutbox ? { message } : { message, card: origin.position };
}
