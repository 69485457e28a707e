import * as z from 'zod';
import { countRankings, RankedCount, RankedMethod } from '../count/ranked.ts';
import { MAX_RANKED_CANDIDATES, Rankings } from '../count/rankings.ts';
import { range } from '../lists.ts';
import { isRefusal, refuse } from '../refusal.ts';
import { checkAtMost, checkIds, checkOptions, complain } from './checks.ts';
import { blanks, Candidate, contestBasics, MAX_OPTIONS_PER_FIELD, named, Seats, Turnout } from './kind.ts';
import type { ContestKind, Marks } from './kind.ts';
import { draw, positionsOf } from './picks.ts';

export const Ranked = z
  .strictObject({
    ...contestBasics,
    kind: z.literal('ranked'),
    method: RankedMethod,
    seats: Seats.default(1),
    /** How many a voter may rank; all, unless given. */
    ranks: z.int().min(1).max(MAX_RANKED_CANDIDATES).optional(),
    candidates: z.array(Candidate).min(1).max(MAX_RANKED_CANDIDATES),
  })
  .superRefine(({ method, seats, candidates, ranks = candidates.length }, context) => {
    checkIds(context, ['candidates'], candidates);
    checkAtMost(context, 'seats', seats, candidates.length);
    checkAtMost(context, 'ranks', ranks, candidates.length);
    if (method === 'irv' && seats > 1)
      complain(context, ['seats'], 'Instant runoff fills one seat: use "stv-scottish"');
    const remedy = `set "ranks" to at most ${Math.floor(MAX_OPTIONS_PER_FIELD / (candidates.length + 1))}`;
    checkOptions(context, 'ranks', ranks * (candidates.length + 1), remedy);
  });
export type Ranked = z.infer<typeof Ranked>;

export interface RankedChoice {
  readonly kind: 'ranked';
  /** Candidates' ids, best first. */
  readonly ranking: readonly string[];
}

export const RankedResult = z.strictObject({ ...RankedCount.shape, kind: z.literal('ranked'), turnout: Turnout });
export type RankedResult = z.infer<typeof RankedResult>;

export function mostRanks({ ranks, candidates }: Ranked): number {
  return ranks ?? candidates.length;
}

/** The positions of the candidates that the marks rank, best first. */
export function rankingOf({ candidates }: Ranked, { fields }: Marks): number[] {
  return fields.map((field) => field[0] ?? candidates.length).filter((position) => position < candidates.length);
}

export const ranked: ContestKind<Ranked, RankedChoice, RankedResult> = {
  fields(contest) {
    const options = [...contest.candidates.map(named), ...blanks(1)];
    return range(mostRanks(contest), 1).map((rank) => ({ heading: { type: 'rank', rank }, slots: 1, options }));
  },
  marks(contest, { ranking }) {
    const positions = positionsOf(contest.candidates, ranking);
    if (isRefusal(positions)) return positions;
    const ranks = mostRanks(contest);
    if (positions.length > ranks) return refuse('invalid-ballot', `At most ${ranks} can be ranked.`);
    return { fields: range(ranks).map((rank) => [positions[rank] ?? contest.candidates.length]), writeIns: [] };
  },
  blankChoice: () => ({ kind: 'ranked', ranking: [] }),
  randomChoice: (contest, below) => ({
    kind: 'ranked',
    ranking: draw(contest.candidates, below(mostRanks(contest) + 1), below).map(({ id }) => id),
  }),
  // No candidate at two ranks, and no blank rank above a filled one.
  rules: (contest) => (marks) =>
    rankingOf(contest, marks).every(
      (position, rank, ranking) => marks.fields[rank]?.[0] === position && ranking.indexOf(position) === rank,
    ),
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
};
