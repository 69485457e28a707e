/** How long a guardian's longest visit to a count takes in a browser, so that officials are told beforehand. */
import { writeInCount, type Contest } from '../../contests/contest.ts';
import { ristretto255 } from '../../crypto/ristretto255.ts';
import { elementsPerMarks } from '../../tally/shuffle/packed-marks.ts';
import { elementsPerText } from '../../tally/shuffle/write-in-text.ts';

/** What a guardian runs where a browser will not do. It takes the same key file. */
export const VISIT_COMMAND = 'tabella guardian visit KEY-FILE';

/** Nobody should have to keep a page open for longer. */
export const MAX_BROWSER_VISIT_SECONDS = 1800;
/** A page holds the whole board and every list in memory. */
export const MAX_BROWSER_BALLOTS = 50_000;
const MAX_BROWSER_ELEMENTS = 100_000;

/** Milliseconds in Chromium on two cores, with a quorum of two. docs/performance.md has the measurements. */
const COST = { ballot: 0.4, contest: 0.85, element: 0.55 };
/** Of the work on a list, about this much goes into checking one earlier shuffle. */
const SHUFFLE_CHECK_SHARE = 1 / 3;
/** A guardian's laptop may be this many times slower than the machine that was measured. */
const SLOWER_LAPTOP = 3;
const OPENING_SECONDS = 10;

export interface VisitEstimate {
  readonly seconds: number;
  readonly fitsBrowser: boolean;
}

/** Supposes that every voter casts one ballot. The last to shuffle checks all the others' shuffles. */
export function estimateVisit({
  contests,
  voters,
  quorum,
  votersOf = () => voters,
}: {
  readonly contests: readonly Contest[];
  readonly voters: number;
  readonly quorum: number;
  /** Unless given, every ballot has every contest. */
  readonly votersOf?: (contest: Contest) => number;
}): VisitEstimate {
  const meanOnBallot = (countOf: (contest: Contest) => number): number =>
    contests.reduce((sum, contest) => sum + countOf(contest) * votersOf(contest), 0) / Math.max(1, voters);
  const elements = meanOnBallot(
    (contest) => elementsPerMarks(ristretto255, contest) + writeInCount(contest) * elementsPerText(ristretto255),
  );
  const lists = COST.contest * meanOnBallot(() => 1) + COST.element * elements;
  const perBallot = COST.ballot + lists * (1 + (quorum - 2) * SHUFFLE_CHECK_SHARE);
  const seconds = Math.ceil(OPENING_SECONDS + (SLOWER_LAPTOP * voters * perBallot) / 1000);
  const fitsMemory = voters <= MAX_BROWSER_BALLOTS && voters * elements <= MAX_BROWSER_ELEMENTS;
  return { seconds, fitsBrowser: fitsMemory && seconds <= MAX_BROWSER_VISIT_SECONDS };
}
