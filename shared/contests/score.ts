/** Score voting, and STAR, which adds a run-off between the two highest totals. */
import * as z from 'zod';
import { sum } from '../count/exact.ts';
import { mostVotes, Outcome } from '../count/outcome.ts';
import { RunOff, star } from '../count/star.ts';
import { at, range } from '../lists.ts';
import { Count, Id } from '../schema.ts';
import { checkAtMost, checkIds, checkOptions } from './checks.ts';
import { Candidates, contestBasics, Seats, Total, Turnout, type ContestKind, type Counter } from './kind.ts';
import { randomSteps, scaleFields, scaleMarks, ScaleTally } from './scales.ts';

const common = { ...contestBasics, maxScore: z.int().min(1).max(100).default(5), candidates: Candidates };

const ScoreShape = z.strictObject({ ...common, kind: z.literal('score'), seats: Seats.default(1) });
export type Score = z.infer<typeof ScoreShape>;

const StarShape = z.strictObject({
  ...common,
  kind: z.literal('star'),
  seats: z.literal(1, 'STAR fills one seat').default(1),
});
export type Star = z.infer<typeof StarShape>;

function check({ candidates, seats, maxScore }: Score | Star, context: z.RefinementCtx): void {
  checkIds(context, ['candidates'], candidates);
  checkAtMost(context, 'seats', seats, candidates.length);
  checkOptions(context, 'candidates', candidates.length * (maxScore + 2), 'list fewer candidates, or lower "maxScore"');
}

export const Score = ScoreShape.superRefine(check);
export const Star = StarShape.superRefine(check);

export interface ScoreChoice {
  readonly kind: 'score' | 'star';
  /** For each candidate, in the contest's order: a score from 0 to `maxScore`, or null for blank. */
  readonly scores: readonly (number | null)[];
}

export const ScoreResult = z.strictObject({
  ...Outcome.shape,
  kind: z.enum(['score', 'star']),
  turnout: Turnout,
  candidates: z.array(
    z.strictObject({
      candidate: Id,
      total: Total,
      /** How many valid ballots gave each score, from 0 up. */
      scores: z.array(Count),
      /** How many of the zeros were blanks. */
      blank: Count,
    }),
  ),
  /** STAR: how many ballots score the row above the column. */
  pairwise: z.array(z.array(Count)).nullable(),
  /** STAR, once there are two finalists. */
  runOff: RunOff.nullable(),
});
export type ScoreResult = z.infer<typeof ScoreResult>;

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

export const score: ContestKind<Score | Star, ScoreChoice, ScoreResult> = {
  fields: ({ candidates, maxScore }) =>
    scaleFields(
      candidates,
      range(maxScore + 1).map((step) => ({ type: 'score', score: step })),
    ),
  marks: ({ candidates, maxScore }, { scores }) => scaleMarks(candidates.length, maxScore + 1, scores),
  blankChoice: ({ kind, candidates }) => ({ kind, scores: candidates.map(() => null) }),
  randomChoice: ({ kind, candidates, maxScore }, below) => ({
    kind,
    scores: randomSteps(candidates.length, maxScore + 1, below),
  }),
  counter,
};
