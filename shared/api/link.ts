/** The routes that only voting by link has. */
import * as z from 'zod';
import { Receipt } from '../board/receipt.ts';
import { LinkBallot, LockedBallot } from '../format/ballots.ts';
import { MAX_BALLOT_BYTES } from '../format/link-sizes.ts';
import { CardId, Count, Digest } from '../schema.ts';
import { InElection } from './params.ts';
import { PartyStatus, RefusalOfOne } from './party.ts';
import type { Route } from './route.ts';

export const MAX_LOCKS_PER_CALL = 256;
const MAX_LOCK_CALL_LENGTH = 60_000_000;

/** As JSON, for a vote and a proof of so many bytes together. */
const ballotLength = (bytes: number): number => Math.ceil((4 * bytes) / 3) + 1000;

/** How many such ballots one call for locks may hold. */
export const locksPerCall = (ballotBytes: number): number =>
  Math.min(MAX_LOCKS_PER_CALL, Math.floor(MAX_LOCK_CALL_LENGTH / ballotLength(ballotBytes)));

/** On the server. */
export const LINK_ROUTES = {
  /** It answers once the registrar has cosigned the ballot's entry. The same ballot again gets a receipt again. */
  cast: {
    method: 'POST',
    path: '/elections/:election/link-ballot',
    access: 'voter',
    params: InElection,
    body: LinkBallot,
    limit: ballotLength(MAX_BALLOT_BYTES),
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
    limit: MAX_LOCK_CALL_LENGTH,
    response: z.object({
      locks: z.array(z.union([LockedBallot.pick({ lock: true }), RefusalOfOne])),
      standing: PartyStatus,
    }),
  },
} as const satisfies Record<string, Route>;
