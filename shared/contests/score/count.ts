import { sum } from '../../count/exact.ts';
import { byVotes, mostVotes } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import { BYTES, pairwiseBytes, rowsFor, seatsDecided, type Counter, type Counting } from '../common/counting.ts';
import { hasOpenSeat, marginOfTotals, pairwiseMargin, toClose } from '../common/margins.ts';
import { ScaleTally, whyRatingsImpossible } from '../common/scale-tally.ts';
import type { Score, ScoreResult, Star } from './schema.ts';
import { star } from './star.ts';

function counter({ kind, candidates, maxScore, seats }: Score | Star): Counter<ScoreResult> {
  const tally = new ScaleTally(candidates, maxScore + 1, 0);
  const pairwise = kind === 'star' ? candidates.map(() => candidates.map(() => 0)) : null;
  return {
    add(marks) {
      const scores = tally.add(marks);
      pairwise?.forEach((row, one) => {
        const own = at(scores, one);
        scores.forEach((score, other) => {
          if (own > score) row[other] = (row[other] ?? 0) + 1;
        });
      });
    },
    addPaper: (countsOf) => tally.addPaper(countsOf),
    addSums: (fields) => tally.addSums(fields),
    result(turnout, ties) {
      const rows = tally.rows.map(({ candidate, steps, blank }) => {
        return { candidate, total: sum(steps.map((ballots, score) => ballots * score)), scores: steps, blank };
      });
      const totals = rows.map(({ candidate, total }) => ({ candidate, votes: total }));
      const outcome = pairwise
        ? star(rows, pairwise, turnout.valid, ties)
        : { ...mostVotes(totals, seats, ties), runOff: null };
      return { kind, turnout, candidates: rows, pairwise, ...outcome };
    },
  };
}

const totalsOf = ({ candidates }: ScoreResult): { candidate: string; votes: number }[] =>
  candidates.map(({ candidate, total }) => ({ candidate, votes: total }));

/** STAR's winner stays if the same run-off ends the same way, or if it reaches any run-off and wins each. */
function margin(contest: Score | Star, result: ScoreResult): number {
  if (hasOpenSeat(contest, result)) return 1;
  const { winners, runOff, pairwise } = result;
  const [totals, weight] = [totalsOf(result), contest.maxScore];
  if (!runOff || !pairwise) return marginOfTotals(totals, winners, weight);
  const finalists = runOff.finalists.map(({ candidate }) => candidate);
  const gap = Math.abs(at(runOff.finalists, 0).votes - at(runOff.finalists, 1).votes);
  const sameRunOff = Math.min(marginOfTotals(totals, finalists, weight), toClose(gap));
  const withoutRunnerUp = totals.filter(
    ({ candidate }) => winners.includes(candidate) || !finalists.includes(candidate),
  );
  const anyRunOff = Math.min(
    marginOfTotals(withoutRunnerUp, winners, weight),
    pairwiseMargin(contest.candidates, winners, pairwise),
  );
  return Math.max(sameRunOff, anyRunOff);
}

const scoresBytes = ({ candidates, maxScore }: Score | Star): number =>
  candidates.length * (40 + (maxScore + 1) * BYTES.count);

export const scoreCounting: Counting<Score | Star, ScoreResult> = {
  counter,
  decision: seatsDecided,
  margin,
  resultBytes: scoresBytes,
  paper: {
    rows: ({ candidates, maxScore }) => rowsFor(candidates, maxScore + 1),
    whyImpossible: (_contest, paper, show) => whyRatingsImpossible(paper, show),
  },
  runOff: { ranking: (_contest, result) => byVotes(totalsOf(result)) },
};

export const starCounting: Counting<Star, ScoreResult> = {
  ...scoreCounting,
  resultBytes: (contest) => scoresBytes(contest) + pairwiseBytes(contest.candidates.length),
  paper: null,
};
