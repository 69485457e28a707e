/** Decides who gets each card of a batch: its voter, or a proxy. */
import type { BoardState } from '@tabella/shared/board/state';
import type { ProxyList } from '@tabella/shared/election/proxies';
import type { Voter } from '@tabella/shared/election/roll';
import type { Change, Holder } from '../register/changes.ts';
import { hasLiveCard, isNamedByMember, proxyOf } from '../register/proxies.ts';
import { proxiesOnBoard } from '../register/proxy-rules.ts';
import type { Register } from '../register/register.ts';
import { barToRenewing, barToReplacing } from '../register/replacing.ts';
import { presentCard } from '../register/voter-status.ts';
import type { RequestOutcome } from '../store/register-store.ts';

type Decision = Pick<RequestOutcome, 'proxy' | 'proxyBar' | 'skipped'>;

/** Each decision counts the earlier ones against the cap, so call it only for a voter who gets a card otherwise. */
export function proxyPlanner(
  register: Register,
  change: Change,
  state: BoardState,
): { forNewVoter(voter: Voter): Decision; forReplacement(holder: Holder, recipient: Voter): Decision } {
  const asked = new Map(change.proxies?.map(({ id, proxy }) => [id, proxy]));
  let list: ProxyList | undefined;

  function name(principal: string, proxy: string): Decision {
    list ??= proxiesOnBoard(register, state);
    const holder = register.find(proxy);
    const proxyBar = list.barTo(principal, proxy, holder?.addedBy === change || hasLiveCard(holder, state));
    if (proxyBar) return { proxyBar };
    list.add(principal, proxy);
    return { proxy };
  }

  return {
    forNewVoter: ({ id, proxy }) => (proxy === undefined ? {} : name(id, proxy)),

    forReplacement(holder, recipient) {
      const [wish, standing] = [asked.get(recipient.id), proxyOf(register, holder, state)];
      const hasVoted = presentCard(holder, state)?.card.ballot !== undefined;
      if (wish && wish !== standing?.voter.id) return hasVoted ? { skipped: 'voted' } : name(recipient.id, wish);
      if (wish === null || !standing || !hasLiveCard(standing, state)) {
        const skipped = hasVoted && barToReplacing(register, holder, recipient, state);
        return skipped ? { skipped } : {};
      }
      const moves = recipient.email !== holder.voter.email;
      // The card that named this proxy went to the wrong address, and so perhaps to a stranger.
      if (moves && !hasVoted && wish === undefined && isNamedByMember(register, holder, state)) return {};
      const skipped = hasVoted && (moves ? 'other-address' : barToRenewing(register, holder, standing, state));
      return skipped ? { skipped } : { proxy: standing.voter.id };
    },
  };
}
