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

/** Milliseconds for one ballot, in Chromium on two cores. `tabella bench visit` measures them. */
const COST = {
  check: { each: 4, element: 0.2 },
  shuffleAndDecrypt: { each: 8, element: 4 },
  checkShuffle: { each: 2, element: 0.5 },
};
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
  const lists = meanOnBallot(() => 1);
  const elements = meanOnBallot(
    (contest) => elementsPerMarks(ristretto255, contest) + writeInCount(contest) * elementsPerText(ristretto255),
  );
  const cost = ({ each, element }: (typeof COST)['check'], times: number): number => each * times + element * elements;
  const perBallot =
    cost(COST.check, 1) + cost(COST.shuffleAndDecrypt, lists) + (quorum - 1) * cost(COST.checkShuffle, lists);
  const seconds = Math.ceil(OPENING_SECONDS + (voters * perBallot) / 1000);
  return { seconds, fitsBrowser: seconds <= MAX_BROWSER_VISIT_SECONDS && voters <= MAX_BROWSER_BALLOTS };
}
