import { toHex, utf8 } from '../crypto/bytes.ts';
import { contentHash } from '../crypto/hash.ts';
import type { Election } from '../election/election.ts';
import {
  decodeCard,
  MOST_CARDS_A_BATCH,
  splitCardList,
  tableHolders,
  type PublicCard,
} from '../election/public-card.ts';
import { firstRepeated } from '../lists.ts';
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import type { Revocation } from './entries.ts';
import { leafHash } from './merkle.ts';
import { FORGOTTEN_CARD, type BoardState, type CardState } from './state.ts';
import { outOfTurn, type Steps } from './step.ts';

/** How the registrar's next entry names this one. */
export function chainLinkOf(entryText: string): string {
  return toHex(leafHash(utf8(entryText)));
}

function checkChain(state: BoardState, previous: string | null): Refusal | undefined {
  if (state.registrarClosed) return outOfTurn('The registrar has ended its entries.');
  return previous === state.registrarHead
    ? undefined
    : outOfTurn("The entry does not follow the registrar's last one.");
}

type NewCard = PublicCard & { readonly encoded: Uint8Array };

function readCards(state: BoardState, { manifest }: Election, blob: Uint8Array): NewCard[] | Refusal {
  const list = splitCardList(blob);
  if (!list || list.length > MOST_CARDS_A_BATCH)
    return refuse('malformed', `The blob is no list of up to ${MOST_CARDS_A_BATCH} cards.`);
  const cards: NewCard[] = [];
  for (const encoded of list) {
    const card = decodeCard(encoded);
    if (card?.tables.length !== tableHolders(manifest).length) return refuse('malformed', 'A card is malformed.');
    if (!manifest.styles.some(({ id }) => id === card.style) || !manifest.units.some(({ id }) => id === card.unit)) {
      return refuse('malformed', `Card ${card.id} has a style or reporting unit that the manifest lacks.`);
    }
    if (card.id <= (cards.at(-1)?.id ?? '')) return refuse('malformed', 'The cards are not sorted by id.');
    if (state.cards.has(card.id)) return refuse('conflict', `Card ${card.id} was issued before.`);
    cards.push({ ...card, encoded });
  }
  return cards;
}

function checkRevocations(
  state: BoardState,
  revocations: readonly Revocation[],
  cards: readonly NewCard[],
): Refusal | undefined {
  const ids = new Set(cards.map(({ id }) => id));
  const repeated = firstRepeated(
    revocations.flatMap(({ card, replacement }) => (replacement ? [card, replacement] : [card])),
  );
  if (repeated) return refuse('malformed', `The revocations name card ${repeated} twice.`);
  for (const { card, replacement } of revocations) {
    if (!state.cards.has(card)) return refuse('unknown-card', `Card ${card} cannot be revoked: it was never issued.`);
    if (replacement && !ids.has(replacement))
      return refuse('malformed', `The replacement ${replacement} is not in the batch.`);
  }
  return undefined;
}

/** Revokes what can be, and gives the replacements of the rest: a revocation after a confirmed ballot is void. */
function revoke(state: BoardState, revocations: readonly Revocation[]): Set<string | null> {
  const voided = new Set<string | null>();
  for (const { card: id, replacement } of revocations) {
    const card = state.cards.get(id);
    if (state.closed || card?.status !== 'live' || card.ballot) {
      voided.add(replacement);
      continue;
    }
    card.status = 'revoked';
    state.cardCounts.live--;
    state.cardCounts.revoked++;
  }
  return voided;
}

export const cardSteps: Steps<'cards' | 'cards-closed'> = {
  // A batch that crosses the close is kept, though void: the registrar has signed it, and its chain must stay whole.
  cards(state, { body }, { text, blob }) {
    if (!state.election) return outOfTurn('Cards need the keys of the ceremony.');
    if (!blob || contentHash(blob) !== body.cards)
      return refuse('not-found', `The blob ${body.cards} is missing or damaged.`);
    if (body.masterKeys.length !== tableHolders(state.manifest).length) {
      return refuse('malformed', 'Each guardian with a code table needs one sealed master key.');
    }
    const cards = checkChain(state, body.previous) ?? readCards(state, state.election, blob);
    if (isRefusal(cards)) return cards;
    const refusal = checkRevocations(state, body.revocations, cards);
    if (refusal) return refusal;

    const voided = revoke(state, body.revocations);
    const batch = { index: state.size, cardList: body.cards, masterKeys: body.masterKeys };
    for (const { id, encoded, style, unit } of cards) {
      const status: CardState['status'] = state.closed || voided.has(id) ? 'void' : 'live';
      state.cards.set(id, { batch, encoded: state.keepsCards ? encoded : FORGOTTEN_CARD, style, unit, status });
      state.cardCounts[status]++;
    }
    state.registrarHead = chainLinkOf(text);
    return undefined;
  },

  'cards-closed'(state, { body }) {
    const refusal = state.closed ? checkChain(state, body.previous) : outOfTurn('Voting has not closed.');
    if (!refusal) state.registrarClosed = true;
    return refusal;
  },
};
