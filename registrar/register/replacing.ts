/** Whose card can be replaced after they have voted. Whoever gets the new card can cast a ballot in place of theirs. */
import type { BoardState } from '@tabella/shared/board/state';
import { linkOf } from '@tabella/shared/casting/link/state';
import type { Voter } from '@tabella/shared/election/roll';
import { policyOf } from './card-policy.ts';
import type { Holder } from './changes.ts';
import { cardThatCast, hasLiveCard, proxyOf } from './proxies.ts';
import type { Register } from './register.ts';
import { presentCard } from './voter-status.ts';

/** For a late voter, the address with which they joined. */
function addressAtOpening(register: Register, { cards }: Holder, state: BoardState): string | undefined {
  const { openedIndex = Infinity } = linkOf(state);
  const valid = cards.filter((id) => (state.cards.get(id)?.status ?? 'void') !== 'void');
  const card = valid.findLast((id) => (state.cards.get(id)?.batch.index ?? Infinity) < openedIndex) ?? valid[0];
  return register.originOf(card)?.voter.email;
}

/** For a voter who has voted: why no new card goes to `recipient`, if none does. */
export function barToReplacing(
  register: Register,
  holder: Holder,
  recipient: Voter,
  state: BoardState,
): 'voted' | 'other-address' | undefined {
  const { manifest } = state;
  if (!manifest.voteAgain) return 'voted';
  const allowed = [addressAtOpening(register, holder, state)];
  // There the card goes to whoever signs on, and that stays the same person as long as the address does.
  if (manifest.delivery === 'sign-on') allowed.push(register.originOf(presentCard(holder, state)?.id)?.voter.email);
  if (!allowed.some((address) => address?.toLowerCase() === recipient.email.toLowerCase())) return 'other-address';
  return policyOf(manifest).castsOnce(manifest, recipient) ? 'voted' : undefined;
}

/** For a voter whose proxy has voted for them: why that proxy gets no new card. */
export function barToRenewing(
  register: Register,
  holder: Holder,
  proxy: Holder,
  state: BoardState,
): ReturnType<typeof barToReplacing> {
  // The proxy may not have voted with their own card, and then nothing has kept their address from changing.
  const castAt = presentCard(holder, state)?.card.ballot?.index ?? Infinity;
  const addressThen = register.originOf(cardThatCast(proxy, state, castAt))?.voter.email;
  if (addressThen?.toLowerCase() !== proxy.voter.email.toLowerCase()) return 'other-address';
  return barToReplacing(register, proxy, proxy.voter, state);
}

/** Whether the voter themselves could get a new card at their present address. That would end a proxy. */
export function mayGetOwnCard(register: Register, holder: Holder, state: BoardState | undefined): boolean {
  const card = presentCard(holder, state)?.card;
  if (!state || state.closed || card?.status !== 'live') return false;
  return !card.ballot || !barToReplacing(register, holder, holder.voter, state);
}

/** Whether whoever has the voter's card, they or their proxy, could get a new one at their present address. */
export function isReplaceable(register: Register, holder: Holder, state: BoardState | undefined): boolean {
  const proxy = proxyOf(register, holder, state);
  if (!proxy || !state) return mayGetOwnCard(register, holder, state);
  if (state.closed || !hasLiveCard(proxy, state)) return false;
  return !presentCard(holder, state)?.card.ballot || !barToRenewing(register, holder, proxy, state);
}
