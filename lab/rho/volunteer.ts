/** One volunteer's work, the same in a browser's worker and in a thread of Node. */
import type { Random } from '@tabella/shared/crypto/random';
import { MAX_POINTS_PER_REPORT, walksFor, type Challenge, type FoundPoint } from './challenge.ts';
import { Curve } from './curve.ts';
import { Walks } from './walks.ts';

export interface Stint {
  readonly points: FoundPoint[];
  /** Since the last stint. */
  readonly steps: number;
}

const LONGEST_STINT_MS = 500;
const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 4096;

/** A stint ends when it has about a point for each walk, or after half a second. */
export function* stints(challenge: Challenge, random: Random): Generator<Stint, never> {
  const curve = new Curve(challenge);
  const walks = new Walks(curve, curve.table(), walksFor(challenge), random);
  const wanted = Math.min(walks.count, MAX_POINTS_PER_REPORT);
  for (;;) {
    const [before, end] = [walks.steps, performance.now() + LONGEST_STINT_MS];
    while (walks.found.length < wanted) {
      walks.step();
      if (walks.steps % STEPS_BETWEEN_LOOKS_AT_THE_CLOCK === 0 && performance.now() > end) break;
    }
    yield { points: walks.found.splice(0, MAX_POINTS_PER_REPORT), steps: walks.steps - before };
  }
}

/** Walks on while a report is under way, until `report` answers that the challenge is solved. */
export async function volunteer(
  challenge: Challenge,
  random: Random,
  report: (stint: Stint) => Promise<{ solved: boolean }>,
): Promise<void> {
  let answer = Promise.resolve({ solved: false });
  for (const stint of stints(challenge, random)) {
    if ((await answer).solved) return;
    answer = report(stint);
  }
}
