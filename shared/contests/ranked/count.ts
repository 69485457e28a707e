import { byVotes, type Outcome, type Ties } from '../../count/outcome.ts';
import { present } from '../../lists.ts';
import { BYTES, pairwiseBytes, seatsDecided, type Counting } from '../common/counting.ts';
import { hasOpenSeat, pairwiseMargin } from '../common/margins.ts';
import { rankingOf } from './ballot.ts';
import { instantRunoff } from './irv.ts';
import { irvMargin } from './irv-margin.ts';
import { Rankings } from './rankings.ts';
import type { Ranked, RankedCount, RankedMethod, RankedResult } from './schema.ts';
import { schulze } from './schulze.ts';
import { scottishStv } from './stv.ts';
import { stvMargin } from './stv-margin.ts';

interface Method {
  /** Gives the members of the result that this method uses. */
  count(rankings: Rankings, seats: number, ties: Ties): Outcome & Partial<RankedCount>;
  /** Of a result with every seat filled. */
  margin(contest: Ranked, result: RankedResult): number;
  resultBytes(candidates: number): number;
}

/** There is at most one stage for each candidate, after the first. */
const stagesBytes = (candidates: number): number => (candidates + 1) * (2 * candidates * BYTES.decimal + 160);

const METHODS: Record<RankedMethod, Method> = {
  irv: {
    count: (rankings, _seats, ties) => instantRunoff(rankings, ties),
    margin: irvMargin,
    resultBytes: stagesBytes,
  },
  'stv-scottish': { count: scottishStv, margin: stvMargin, resultBytes: stagesBytes },
  schulze: {
    count: schulze,
    margin: ({ candidates }, { winners, pairwise }) =>
      pairwiseMargin(candidates, winners, present(pairwise, 'the pairwise counts')),
    resultBytes: (candidates) => 2 * pairwiseBytes(candidates),
  },
};

export function countRankings(method: RankedMethod, rankings: Rankings, seats: number, ties: Ties): RankedCount {
  const unused = { method, quota: null, stages: [], pairwise: null, paths: null, order: null };
  return { ...unused, ...METHODS[method].count(rankings, seats, ties) };
}

/** By the most votes that each held at any stage. */
function byBestStage({ candidates }: Ranked, { stages }: RankedResult): string[][] {
  const best = (index: number): number => Math.max(0, ...stages.map(({ votes }) => Number(votes[index])));
  return byVotes(candidates.map(({ id }, index) => ({ candidate: id, votes: best(index) })));
}

export const rankedCounting: Counting<Ranked, RankedResult> = {
  counter(contest) {
    const rankings = new Rankings(contest.candidates.map(({ id }) => id));
    return {
      add: (marks) => rankings.add(rankingOf(contest, marks)),
      result: (turnout, ties) => ({
        kind: 'ranked',
        turnout,
        ...countRankings(contest.method, rankings, contest.seats, ties),
      }),
    };
  },
  decision: seatsDecided,
  margin: (contest, result) => (hasOpenSeat(contest, result) ? 1 : METHODS[contest.method].margin(contest, result)),
  resultBytes: ({ method, candidates }) => METHODS[method].resultBytes(candidates.length),
  paper: null,
  runOff: { ranking: (contest, result) => result.order ?? byBestStage(contest, result) },
};
