/** What the registrar answers a member whose request is proven, and which change to the roll it then makes. */
import type { BoardState } from '@tabella/shared/board/state';
import { nameOfVoter, type ProxyBar } from '@tabella/shared/election/proxies';
import type {
  CardDelivery,
  HeldBallot,
  Named,
  NamingObstacle,
  ProxyOverview,
  TakenBack,
  TakingBackObstacle,
} from '@tabella/shared/election/proxy-messages';
import { at } from '@tabella/shared/lists';
import { isRefusal } from '@tabella/shared/refusal';
import { isVoid } from '../cards/revocations.ts';
import { liveCardOf } from '../cards/start-codes.ts';
import { MAX_CARDS } from '../mail/card-requests.ts';
import { mailsSecrets, policyOf, takeBackTermOf } from '../register/card-policy.ts';
import { isOnBoard, isWorkedThrough, type Holder } from '../register/changes.ts';
import { hasLiveCard, principalsOf, proxyOf } from '../register/proxies.ts';
import { holderWithProxyCode, proxyCodeOf } from '../register/proxy-codes.ts';
import { proxiesPromised } from '../register/proxy-rules.ts';
import type { Register } from '../register/register.ts';
import { mayGetOwnCard } from '../register/replacing.ts';
import { presentCard, statusesIn, type IsDeclined } from '../register/voter-status.ts';
import type { StoredChange } from '../store/register-store.ts';

/** `card` is the one that the request is about, and `holder` its voter. */
export interface Asked {
  readonly register: Register;
  readonly state: BoardState;
  readonly isDeclined: IsDeclined;
  readonly card: string;
  readonly holder: Holder;
}

/** Either the answer, or the change that the member may now ask for. */
export type Prospect<Done, Obstacle> =
  Done | { is: 'refused'; obstacle: Obstacle } | { is: 'possible'; change: StoredChange; proxy: Holder };

const hasVoted = (holder: Holder, state: BoardState): boolean => presentCard(holder, state)?.card.ballot !== undefined;

/** A registrar that has lost some of its entries in a restore issues no more. */
const canIssue = ({ register, state }: Asked): boolean => register.links.includes(state.registrarHead ?? '');

const isPresent = ({ holder, state, card }: Asked): boolean =>
  presentCard(holder, state)?.id === card && hasLiveCard(holder, state);

function heldBallots({ register, state, holder }: Asked): HeldBallot[] {
  const principals = principalsOf(register, holder, state);
  const names = principals.map(({ voter }) => nameOfVoter(voter));
  const ballots = principals.map((principal, index): HeldBallot => {
    const [name, card] = [at(names, index), liveCardOf(register, principal, state, holder)];
    return {
      // One owner can be on the roll for several units.
      name: names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${principal.voter.id})`,
      hasVoted: hasVoted(principal, state),
      ...(!isRefusal(card) && { startCode: card.startCode }),
    };
  });
  return ballots.sort((left, right) => left.name.localeCompare(right.name, 'en'));
}

function ownObstacle(asked: Asked): NamingObstacle | undefined {
  const { register, state, isDeclined, holder, card } = asked;
  if (hasVoted(holder, state)) return 'voted';
  if (register.originOf(card)?.proxy ?? principalsOf(register, holder, state).length > 0) return 'is-proxy';
  if (holder.cards.length >= MAX_CARDS) return 'too-often';
  const isSettled = isPresent(asked) && statusesIn(register, state, isDeclined)(holder) === 'not-voted';
  return isSettled && canIssue(asked) ? undefined : 'busy';
}

export const NO_PROXIES: ProxyOverview = { is: 'own', hasVoted: false, principals: [], mayName: false };

export function overviewOf(asked: Asked): ProxyOverview {
  const { register, state, holder, card } = asked;
  if (register.originOf(card)?.proxy) return { is: 'held', principal: nameOfVoter(holder.voter) };
  // A card that is being replaced may be a stolen one.
  if (!isPresent(asked) || !state.cards.has(holder.cards.at(-1) ?? '')) return NO_PROXIES;
  const principals = heldBallots(asked);
  const hasRoom = principals.length < (state.manifest.proxies?.cap ?? 0) && canIssue(asked);
  return {
    is: 'own',
    hasVoted: hasVoted(holder, state),
    principals,
    mayName: !ownObstacle(asked),
    ...(hasRoom && { code: proxyCodeOf(register, holder.voter.id) }),
  };
}

/** The same request has the same id, so a repeat makes no second card. Officials see the id, so it names no card. */
function changeFor({ register, card, holder: { voter } }: Asked, proxy: string | null): StoredChange {
  const content = { add: [], replace: [voter.id], revoke: [], proxies: [{ id: voter.id, proxy }] };
  return { ...content, id: `proxy-${register.store.hashOf({ ...content, id: card }).slice(0, 16)}`, asked: true };
}

function fateOf({ register, state }: Asked, id: string): 'unknown' | 'under-way' | 'done' | 'failed' {
  const change = register.changes.find((each) => each.id === id);
  const outcome = change?.outcomes.get(0);
  if (!change) return 'unknown';
  if (!outcome || !isWorkedThrough(change) || !isOnBoard(register, change, state)) return 'under-way';
  return outcome.issued && !isVoid(outcome, state) ? 'done' : 'failed';
}

/** The member learns no more of the other voter than that they cannot be named. */
const OBSTACLES: Record<ProxyBar, NamingObstacle> = {
  self: 'self',
  'is-proxy': 'is-proxy',
  'not-allowed': 'unavailable',
  'no-such-proxy': 'unavailable',
  'proxy-has-proxy': 'unavailable',
  cap: 'unavailable',
};

export function prospectOfNaming(asked: Asked, code: string): Prospect<Named, NamingObstacle> {
  const { register, state, isDeclined, holder, card } = asked;
  const refused = (obstacle: NamingObstacle) => ({ is: 'refused', obstacle }) as const;
  const proxy = holderWithProxyCode(register, code);
  if (!proxy) return refused('unknown-code');
  const change = { ...changeFor(asked, proxy.voter.id), askedWith: card };
  const fate = fateOf(asked, change.id);
  if (fate === 'done' || fate === 'under-way')
    return {
      is: 'named',
      proxy: nameOfVoter(proxy.voter),
      settled: fate === 'done',
      takeBack: takeBackTermOf(state.manifest, holder.voter),
    };
  const obstacle = ownObstacle(asked);
  if (obstacle ?? fate === 'failed') return refused(obstacle ?? 'unavailable');
  const bar = proxiesPromised(register, state, isDeclined).barTo(
    holder.voter.id,
    proxy.voter.id,
    hasLiveCard(proxy, state),
  );
  return bar ? refused(OBSTACLES[bar]) : { is: 'possible', change, proxy };
}

export function deliveryTo({ state: { manifest }, holder }: Asked): CardDelivery {
  if (manifest.delivery === 'sign-on') return 'sign-on';
  return mailsSecrets(manifest) && holder.voter.email !== '' ? 'email' : 'organisers';
}

export function prospectOfTakingBack(asked: Asked): Prospect<TakenBack, TakingBackObstacle> {
  const { register, state, holder } = asked;
  const refused = (obstacle: TakingBackObstacle) => ({ is: 'refused', obstacle }) as const;
  const [change, delivery, proxy] = [changeFor(asked, null), deliveryTo(asked), proxyOf(register, holder, state)];
  const fate = fateOf(asked, change.id);
  // Another proxy may have been named since.
  if (fate === 'under-way' || (fate === 'done' && !proxy))
    return { is: 'taken-back', settled: fate === 'done', hasVoted: hasVoted(holder, state), delivery };
  if (!proxy || !isPresent(asked)) return refused('outdated');
  if (!mayGetOwnCard(register, holder, state)) return refused('voted');
  if (fate === 'failed' || !canIssue(asked)) return refused('busy');
  // A card is emailed only by order, and no official is here to give one.
  const needsOrder = delivery === 'email' && !policyOf(state.manifest).mailsUnasked;
  const mail = register.mailQueue.languageOf(holder.voter.id) ?? at(state.manifest.languages, 0);
  return { is: 'possible', change: needsOrder ? { ...change, mail } : change, proxy };
}
