import { range } from '../../lists.ts';
import { isRefusal, refuse } from '../../refusal.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { blanks, named, type Marks } from '../common/marks.ts';
import { draw, positionsOf } from '../common/picks.ts';
import { maxRanks, type Ranked, type RankedChoice } from './schema.ts';

/** The positions of the candidates that the marks rank, best first. */
export function rankingOf({ candidates }: Ranked, { fields }: Marks): number[] {
  return fields.map((field) => field[0] ?? candidates.length).filter((position) => position < candidates.length);
}

export const rankedBallot: BallotRules<Ranked, RankedChoice> = {
  slate: ({ seats, candidates }) => ({ seats, candidates }),
  fields(contest) {
    const options = [...contest.candidates.map(named), ...blanks(1)];
    return range(maxRanks(contest), 1).map((rank) => ({ heading: { type: 'rank', rank }, slots: 1, options }));
  },
  marks(contest, { ranking }) {
    const positions = positionsOf(contest.candidates, ranking);
    if (isRefusal(positions)) return positions;
    const ranks = maxRanks(contest);
    if (positions.length > ranks) return refuse('invalid-ballot', `At most ${ranks} can be ranked.`);
    return { fields: range(ranks).map((rank) => [positions[rank] ?? contest.candidates.length]), writeIns: [] };
  },
  blankChoice: () => ({ kind: 'ranked', ranking: [] }),
  randomChoice: (contest, below) => ({
    kind: 'ranked',
    ranking: draw(contest.candidates, below(maxRanks(contest) + 1), below).map(({ id }) => id),
  }),
  // No candidate at two ranks, and no blank rank above a filled one.
  validator: (contest) => (marks) =>
    rankingOf(contest, marks).every(
      (position, rank, ranking) => marks.fields[rank]?.[0] === position && ranking.indexOf(position) === rank,
    ),
};
