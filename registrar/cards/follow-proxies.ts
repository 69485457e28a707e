/**
 * When a proxy's own card is revoked, the cards that they hold for others are replaced too. The new ones go to the proxy
 * if the proxy still has a card, and otherwise to their own voters.
 */
import type { BoardState } from '@tabella/shared/board/state';
import { bearerOf, proxyOf } from '../register/proxies.ts';
import type { Register } from '../register/register.ts';
import { isReplaceable, mayGetOwnCard } from '../register/replacing.ts';
import { presentCard } from '../register/voter-status.ts';
import type { StoredChange } from '../store/register-store.ts';

/** It follows from the board, so a crash cannot lose it. A card whose ballot nobody may replace is left as it is. */
export function changeAfterProxies(register: Register, state: BoardState): StoredChange | undefined {
  const due = register.everRepresented().flatMap((holder) => {
    const proxy = proxyOf(register, holder, state);
    if (!proxy || bearerOf(register, holder, state)) return [];
    const stays = isReplaceable(register, holder, state);
    return stays || mayGetOwnCard(register, holder, state) ? { holder, proxy, stays } : [];
  });
  if (due.length === 0) return undefined;
  const cards = due.map(({ holder }) => presentCard(holder, state)?.id).join();
  const id = `proxies-${register.store.hashOf({ id: cards, add: [], replace: [], revoke: [] }).slice(0, 16)}`;
  if (register.changes.some((change) => change.id === id)) return undefined;
  const cause = register.revoked.findLast(({ before }) => before.id === due[0]?.proxy.voter.id);
  return {
    ...{ id, add: [], revoke: [], followsProxy: true, mail: cause?.change.mail },
    replace: due.map(({ holder }) => holder.voter.id),
    proxies: due.filter(({ stays }) => !stays).map(({ holder }) => ({ id: holder.voter.id, proxy: null })),
  };
}
