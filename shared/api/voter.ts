/** The server's routes for a voter's device. */
import * as z from 'zod';
import { Receipt } from '../board/receipt.ts';
import { ElectionSetup } from '../election/election.ts';
import { Answer, Finalisation, Resumption } from '../format/answers.ts';
import { Ballot, ConfirmedBallot, OnionBallot } from '../format/ballots.ts';
import { base64, CardId, Count, Digest, Instant } from '../schema.ts';
import { InElection } from './params.ts';
import type { Route } from './route.ts';

const Token = z.string().max(200);

export const CardStatus = z.object({
  voting: z.enum(['not-open', 'open', 'closed']),
  closesAt: Instant,
  /** Of the ballot that the server holds for this card, if any. */
  tracker: Digest.nullable(),
  confirmed: z.boolean(),
  /** Only by link, where `tracker` is that of the voter's last ballot. */
  ballotsLeft: Count.optional(),
  /** Only by link: when the server took that ballot. */
  castAt: Instant.nullable().optional(),
});
export type CardStatus = z.infer<typeof CardStatus>;

const Finalised = z.object({ receipt: Receipt, finalisations: z.array(Finalisation) });
export type Finalised = z.infer<typeof Finalised>;

export const VOTER_ROUTES = {
  logIn: {
    method: 'POST',
    path: '/elections/:election/login',
    access: 'anyone',
    params: InElection,
    body: z.strictObject({ token: base64(32), factor: Digest.optional() }),
    response: z.object({ setup: ElectionSetup, card: base64(), keystore: base64(), challenge: Token }),
  },
  startSession: {
    method: 'POST',
    path: '/elections/:election/session',
    access: 'anyone',
    params: InElection,
    body: z.strictObject({
      card: CardId,
      challenge: Token,
      signature: base64(),
      /** The hash of bytes from the browser's own generator, by which the server notices two that give the same. */
      sample: Digest.optional(),
    }),
    response: z.object({ session: Token, tables: z.array(base64()), standing: CardStatus }),
  },
  sendBallot: {
    method: 'POST',
    path: '/elections/:election/ballot',
    access: 'voter',
    params: InElection,
    body: Ballot,
    limit: 1_500_000,
    response: z.object({ answers: z.array(Answer) }),
  },
  /** The answers for the ballot that this card has sent and not confirmed, for a device that did not send it. */
  resume: {
    method: 'POST',
    path: '/elections/:election/resumption',
    access: 'voter',
    params: InElection,
    body: Resumption.extend({ tracker: Digest }),
    response: z.object({ answers: z.array(Answer) }),
  },
  confirm: {
    method: 'POST',
    path: '/elections/:election/confirmation',
    access: 'voter',
    params: InElection,
    body: z.strictObject({
      tracker: Digest,
      locks: ConfirmedBallot.shape.locks,
      confirmation: ConfirmedBallot.shape.confirmation,
    }),
    response: Finalised,
  },
  /** With onions, in place of the two above. It answers once every auditor has cosigned the ballot's entry. */
  cast: {
    method: 'POST',
    path: '/elections/:election/cast',
    access: 'voter',
    params: InElection,
    body: OnionBallot,
    limit: 1_500_000,
    response: z.object({ receipt: Receipt }),
  },
  /** For a card that has confirmed already. */
  finalisation: {
    method: 'GET',
    path: '/elections/:election/finalisation',
    access: 'voter',
    params: InElection,
    response: Finalised,
  },
} as const satisfies Record<string, Route>;
