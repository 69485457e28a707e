/** The routes that only voting by link has. */
import * as z from 'zod';
import { Receipt } from '../board/receipt.ts';
import { LinkBallot, LockedBallot } from '../format/ballots.ts';
import { CardId, Count, Digest } from '../schema.ts';
import { InElection } from './params.ts';
import { PartyStatus, RefusalOfOne } from './party.ts';
import type { Route } from './route.ts';

export const MAX_LOCKS_PER_CALL = 256;

/** On the server. */
export const LINK_ROUTES = {
  /** It answers once the registrar has cosigned the ballot's entry. The same ballot again gets a receipt again. */
  cast: {
    method: 'POST',
    path: '/elections/:election/link-ballot',
    access: 'voter',
    params: InElection,
    body: LinkBallot,
    limit: 200_000,
    response: z.object({ receipt: Receipt }),
  },
  /** The last ballot of the voter who has or had this card, under a checkpoint that the registrar has cosigned. */
  latest: {
    method: 'GET',
    path: '/elections/:election/public-cards/:card/latest-ballot',
    access: 'anyone',
    params: InElection.extend({ card: CardId }),
    response: z.object({ receipt: Receipt }),
  },
  /** The server's word, which the board's later entries prove or refute. */
  standing: {
    method: 'GET',
    path: '/elections/:election/trackers/:tracker/standing',
    access: 'anyone',
    params: InElection.extend({ tracker: Digest }),
    response: z.object({ standing: z.enum(['in-the-box', 'superseded']) }),
  },
} as const satisfies Record<string, Route>;

/** On the registrar. Only the server calls it. */
export const WITNESS_ROUTES = {
  /** For each ballot its lock, once its voter's notice is durable, or why it gets none. */
  lock: {
    method: 'POST',
    path: '/elections/:election/locks',
    access: 'authority',
    params: InElection,
    body: z.strictObject({
      /** How much of the board these ballots need. */
      size: Count,
      ballots: z.array(LinkBallot).max(MAX_LOCKS_PER_CALL),
    }),
    limit: 60_000_000,
    response: z.object({
      locks: z.array(z.union([LockedBallot.pick({ lock: true }), RefusalOfOne])),
      standing: PartyStatus,
    }),
  },
} as const satisfies Record<string, Route>;
