/**
 * A voter's own request for a new card. Anyone can ask, so asking only sends a link to the address on the roll, and
 * says nothing. Only that link replaces the card.
 */
import type { BoardState } from '@tabella/shared/board/state';
import { attempt } from '@tabella/shared/crypto/attempt';
import { fromBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import type { Holder } from '../register/changes.ts';
import type { Register } from '../register/register.ts';
import { isReplaceable } from '../register/replacing.ts';
import { presentCard, settledStatus } from '../register/voter-status.ts';

interface Token {
  readonly voter: string;
  /** A link is good for this card alone, so for one use. */
  readonly card: string;
  readonly language: string;
  readonly until: number;
}

const HOUR_MS = 3_600_000;
const LINK_LASTS_MS = 24 * HOUR_MS;
/** The wait doubles with each link, and stays shorter than a link lasts: a stranger can neither flood nor block a voter. */
const WAIT_MS = { first: HOUR_MS / 12, most: 12 * HOUR_MS };
/** Each goes on the board for ever. */
export const MAX_CARDS = 6;

export function askForCard(
  register: Register,
  state: BoardState,
  request: { email: string; language: string },
  now: number,
): Promise<void> {
  const { mailQueue } = register;
  const isDue = (holder: Holder): boolean => {
    const status = settledStatus(holder, state);
    if (status !== 'not-voted' && status !== 'voted') return false;
    const links = mailQueue.linksTo(holder.voter.id);
    return !links || now - links.at >= Math.min(WAIT_MS.most, WAIT_MS.first * 2 ** (links.count - 1));
  };
  return mailQueue.order(() => {
    const voters = register
      .holdersAt(request.email)
      .filter(isDue)
      .map(({ voter }) => voter.id);
    return { kind: 'link', about: '', language: request.language, at: now, voters };
  });
}

/** What the email to a voter who asked says, if there is one. */
export function answerFor(
  register: Register,
  holder: Holder,
  state: BoardState,
  language: string,
  now: number,
): { token: string } | 'hasVoted' | 'tooOften' | undefined {
  const present = presentCard(holder, state);
  if (present?.card.status !== 'live') return undefined;
  if (!isReplaceable(register, holder, state)) return 'hasVoted';
  if (holder.cards.length >= MAX_CARDS) return 'tooOften';
  const token: Token = { voter: holder.voter.id, card: present.id, language, until: now + LINK_LASTS_MS };
  return { token: toBase64Url(register.store.lock('card-request', token)) };
}

/** The same link again gets the same answer, and no further card. */
export async function confirmRequest(register: Register, state: BoardState, text: string, now: number): Promise<void> {
  const stale = (): never => fail('not-found', 'This link is damaged, too old, or for an earlier card. Ask again.');
  const token =
    (attempt(() => register.store.unlock('card-request', fromBase64Url(text))) as Token | undefined) ?? stale();
  // Officials and the server see a change's id, so it must not give the card away.
  const id = `asked-${register.store.hashOf({ id: token.card, add: [], replace: [], revoke: [] }).slice(0, 16)}`;
  if (register.changes.some((change) => change.id === id)) return;
  const holder = register.holder(token.voter);
  const present = presentCard(holder, state);
  if (present?.card.ballot && !isReplaceable(register, holder, state))
    fail('already-voted', 'Your card has voted, so it cannot be replaced.');
  if (now > token.until || present?.id !== token.card || present.card.status !== 'live') stale();
  await register.accept({ id, add: [], replace: [token.voter], revoke: [], mail: token.language, asked: true }, state);
}
