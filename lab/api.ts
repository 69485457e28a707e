/** The routes of the lab's own server. None takes a curve or a target: a challenge is asked for by its size alone. */
import * as z from 'zod';
import { NoParams, type Route } from '@tabella/shared/api/route';
import { Sample } from './measure/sample.ts';
import { Bits, Challenge, FoundPoint, Hex, MAX_POINTS_PER_REPORT, ShortId } from './rho/challenge.ts';

export const ChallengeStatus = z.object({
  challenge: Challenge,
  /** Checked, and counted once each. */
  points: z.int(),
  /** How many have found one. */
  volunteers: z.int(),
  logarithm: Hex.nullable(),
});
export type ChallengeStatus = z.infer<typeof ChallengeStatus>;

const OfChallenge = z.object({ id: ShortId });
const access = 'anyone';

export const LAB_ROUTES = {
  sample: { method: 'GET', path: '/sample', access, params: NoParams, response: Sample },
  /** The newest first. */
  challenges: { method: 'GET', path: '/challenges', access, params: NoParams, response: z.array(ChallengeStatus) },
  makeChallenge: {
    method: 'POST',
    path: '/challenges',
    access,
    params: NoParams,
    body: z.strictObject({ bits: Bits }),
    response: ChallengeStatus,
  },
  report: {
    method: 'POST',
    path: '/challenges/:id/points',
    access,
    params: OfChallenge,
    body: z.strictObject({ volunteer: ShortId, points: z.array(FoundPoint).max(MAX_POINTS_PER_REPORT) }),
    response: ChallengeStatus,
  },
} as const satisfies Record<string, Route>;
