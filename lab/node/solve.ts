/** Solves a challenge on this machine, with the volunteers' code and the server's checks. */
import { Worker } from 'node:worker_threads';
import { packagePath } from '@tabella/native/package-root';
import type { Random } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { expectedStepsOf, type Challenge, type FoundPoint } from '../rho/challenge.ts';
import { checkPoints, collect } from '../rho/collector.ts';
import { Curve } from '../rho/curve.ts';
import { stints, type Stint } from '../rho/volunteer.ts';
import { makeChallenge } from './make-challenge.ts';

export interface Solution {
  readonly logarithm: string;
  readonly steps: number;
}

class Search {
  steps = 0;
  readonly #curve: Curve;
  readonly #points = new Map<string, FoundPoint>();

  constructor(challenge: Challenge) {
    this.#curve = new Curve(challenge);
  }

  take({ points, steps }: Stint): Solution | undefined {
    this.steps += steps;
    accepted(checkPoints(this.#curve, points));
    const { logarithm } = collect(this.#curve, this.#points, points);
    return logarithm === null ? undefined : { logarithm, steps: this.steps };
  }
}

export function solveHere(challenge: Challenge, random: Random): Solution {
  const [search, work] = [new Search(challenge), stints(challenge, random)];
  for (;;) {
    const solution = search.take(work.next().value);
    if (solution) return solution;
  }
}

export async function solveOnThreads(
  challenge: Challenge,
  threads: number,
  onProgress: (steps: number) => void,
): Promise<Solution> {
  const search = new Search(challenge);
  const workers = range(threads).map(() => new Worker(packagePath('dist', 'lab-worker.js'), { workerData: challenge }));
  try {
    return await new Promise<Solution>((resolve, reject) => {
      for (const worker of workers) {
        worker.on('error', reject).on('message', (stint: Stint) => {
          const solution = search.take(stint);
          if (solution) return resolve(solution);
          worker.postMessage('go on');
          onProgress(search.steps);
        });
      }
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** The mean of steps taken over steps expected, for fresh challenges, and that mean's standard error. */
export function compareWithTheory(bits: number, challenges: number, random: Random): { ratio: number; error: number } {
  const ratios = range(challenges).map(() => {
    const challenge = makeChallenge(bits, random);
    return solveHere(challenge, random).steps / expectedStepsOf(challenge);
  });
  const ratio = ratios.reduce((sum, each) => sum + each) / challenges;
  const variance = ratios.reduce((sum, each) => sum + (each - ratio) ** 2, 0) / (challenges - 1);
  return { ratio, error: Math.sqrt(variance / challenges) };
}
