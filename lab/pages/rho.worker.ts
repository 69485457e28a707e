import { expose } from 'comlink';
import { deviceGenerator } from '@tabella/shared/crypto/generator';
import { RefusedError } from '@tabella/shared/refusal';
import { LAB_ROUTES, type ChallengeStatus } from '../api.ts';
import type { Challenge } from '../rho/challenge.ts';
import { measureSpeed, type Speed } from '../rho/speed.ts';
import { volunteer } from '../rho/volunteer.ts';
import { call } from './server.ts';

const RETRY_AFTER_MS = 2000;
const PASSING = ['unavailable', 'rate-limited'];
const RATE_MS = 400;
const { random } = deviceGenerator();

const rho = {
  /** Keeps a report until the server has it, so that a restart of the server loses nothing. */
  walk: (
    challenge: Challenge,
    name: string,
    onReport: (steps: number, standing: ChallengeStatus) => void,
  ): Promise<void> =>
    volunteer(challenge, random, async ({ points, steps }) => {
      for (;;) {
        try {
          const standing = await call(LAB_ROUTES.report, { id: challenge.id }, { volunteer: name, points });
          onReport(steps, standing);
          return { solved: standing.logarithm !== null };
        } catch (error) {
          if (!(error instanceof RefusedError && PASSING.includes(error.refusal.refused))) throw error;
          await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
        }
      }
    }),

  measure: (cores: number, onProgress: (fraction: number) => void): Speed =>
    measureSpeed({ random, milliseconds: RATE_MS, cores, onProgress }),
};

export type RhoWorker = typeof rho;
expose(rho);
