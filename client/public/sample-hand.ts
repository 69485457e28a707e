/** The sample cards that a visitor holds. The server lists only unused ones, so a card in use is kept here. */
import * as z from 'zod';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { attempt } from '@tabella/shared/crypto/attempt';
import { shuffled, systemRandom } from '@tabella/shared/crypto/random';
import { PrintedCard } from '@tabella/shared/format/cards';
import { server } from './server.ts';

const CARDS_A_DEAL = 3;

const Hand = z.object({
  version: z.literal(1),
  cards: z.array(PrintedCard),
  /** The cards with which the voting page was opened. */
  opened: z.array(z.string()),
  shown: z.string().optional(),
  /** The last deal brought no new card. */
  exhausted: z.boolean(),
});
export type Hand = z.infer<typeof Hand>;

/** Keeps the cards that may be in use. The new ones are drawn at random, so that two visitors seldom get the same. */
function dealt(unused: readonly PrintedCard[], before?: Hand): Hand {
  const kept = before?.cards.filter(({ id }) => before.opened.includes(id) || id === before.shown) ?? [];
  const fresh = shuffled(
    systemRandom,
    unused.filter(({ id }) => !kept.some((card) => card.id === id)),
  ).slice(0, CARDS_A_DEAL);
  return {
    version: 1,
    cards: [...kept, ...fresh],
    opened: before?.opened ?? [],
    shown: fresh[0]?.id ?? before?.shown,
    exhausted: fresh.length === 0,
  };
}

export interface HeldCards {
  readonly hand: Hand | undefined;
  readonly error: Error | null;
  readonly dealing: boolean;
  dealAgain(): void;
  change(hand: Hand): void;
}

export function useHand(election: string, fingerprint: string, mayDeal: boolean): HeldCards {
  const storageKey = `tabella.samples.${fingerprint}`;
  const [hand, setHand] = useState(() => attempt(() => Hand.parse(JSON.parse(localStorage.getItem(storageKey) ?? ''))));
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => server(BOARD_ROUTES.sampleCards, { election }),
    onSuccess: ({ cards }) => setHand((before) => dealt(cards, before)),
    networkMode: 'always',
  });
  const empty = !hand?.cards.length;
  useEffect(() => {
    if (mayDeal && empty) mutate();
  }, [mayDeal, empty, mutate]);
  useEffect(() => {
    // Without storage the cards last until the page is left.
    if (hand) attempt(() => localStorage.setItem(storageKey, JSON.stringify(hand)));
  }, [hand, storageKey]);
  return { hand, error, dealing: isPending, dealAgain: () => mutate(), change: setHand };
}
