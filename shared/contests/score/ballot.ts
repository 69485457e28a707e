import { range } from '../../lists.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { randomSteps, scaleFields, scaleMarks } from '../common/scales.ts';
import type { Score, ScoreChoice, Star } from './schema.ts';

export const scoreBallot: BallotRules<Score | Star, ScoreChoice> = {
  slate: ({ seats, candidates }) => ({ seats, candidates }),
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
};

export const starBallot: BallotRules<Star, ScoreChoice> = scoreBallot;
