/** What guardians, auditors and the registrar have in common: they serve one voting server, and follow its boards. */
import { every } from '../clock.ts';
import type { PublicKeys } from '../format/parties.ts';
import { BoardFollower, type ElectionHandler } from './board-follower.ts';
import { Consents } from './consents.ts';
import type { PartyContext, PartyEnvironment } from './context.ts';
import { RollbackGuard } from './rollback-guard.ts';
import type { Router } from './router.ts';
import { connectToServer, type ServerAddress } from './server-connection.ts';

export interface RunningParty<Handler extends ElectionHandler = ElectionHandler> extends PartyContext {
  readonly followers: ReadonlyMap<string, BoardFollower<Handler>>;
  follower(electionId: string): BoardFollower<Handler>;
  /** Pulls an election's board from now on. A party that the server can call needs no such thing: it is told of news. */
  watch(electionId: string): BoardFollower<Handler>;
  /** Throws until the operator trusts them. */
  serverKeys(): Promise<PublicKeys>;
  /** Ends its timer. A job that is under way runs on. */
  stop(): void;
}

/** What makes a party a guardian, an auditor or a registrar. */
export interface PartyRole<Handler extends ElectionHandler> {
  readonly role: 'guardian' | 'auditor' | 'registrar';
  handlerFor(follower: BoardFollower): Handler;
  /** Declares the role's own routes. If it begins work of its own, it gives what ends that. */
  serve(party: RunningParty<Handler>, router: Router): (() => Promise<void>) | undefined;
}

export interface PartyOptions extends PartyEnvironment {
  readonly serverAddress: ServerAddress;
  /** The trust subjects of the parties on the same machine. */
  readonly introduced?: (() => string[]) | undefined;
}

/** Consents and clocks change without any new entry, and a failed job is tried again. */
const REVIEW_EVERY_MS = 1000;

export function createParty<Handler extends ElectionHandler>(
  { serverAddress, introduced, ...environment }: PartyOptions,
  role: PartyRole<Handler>,
): RunningParty<Handler> {
  const { self, store, clock } = environment;
  const consents = new Consents(store, clock, introduced);
  const server = connectToServer(serverAddress, { self, consents, clock });
  const rollback = new RollbackGuard(store, consents, clock);
  const context = { ...environment, consents, rollback, server: server.client };

  const followers = new Map<string, BoardFollower<Handler>>();
  const follower = (electionId: string): BoardFollower<Handler> => {
    const found = followers.get(electionId) ?? new BoardFollower(context, electionId, (made) => role.handlerFor(made));
    followers.set(electionId, found);
    return found;
  };

  const watched = new Set<BoardFollower>();
  // Why a pull failed shows in the follower's status.
  const review = (each: BoardFollower): void =>
    void (watched.has(each) ? each.pull().catch(() => undefined) : each.wake());
  const watch = (electionId: string): BoardFollower<Handler> => {
    watched.add(follower(electionId));
    review(follower(electionId));
    return follower(electionId);
  };
  const stop = every(clock, REVIEW_EVERY_MS, () => followers.forEach(review));
  return { ...context, followers, follower, watch, serverKeys: server.keys, stop };
}
