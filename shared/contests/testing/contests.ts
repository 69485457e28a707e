import { integerSource, seededRandom } from '../../crypto/random.ts';
import { accepted } from '../../refusal.ts';
import { Contest, marksOf } from '../contest.ts';
import { countContest } from '../counting.ts';

export const people = (ids) => [...ids].map((id) => ({ id, name: { en: id.toUpperCase() } }));

export const party = (id, candidates) => ({ id, name: { en: id.toUpperCase() }, candidates: people(candidates) });

export const unchecked = (kind, members = {}) => ({ id: 'test', title: { en: 'Test' }, kind, ...members });

export const contestOf = (kind, members = {}) => Contest.parse(unchecked(kind, members));

export const seededBelow = (seed) => integerSource(seededRandom('contests', seed), 256);

/** Takes pairs of how many voters and what they choose. */
export const cast = (contest, votes) =>
  votes.flatMap(([voters, choice]) =>
    Array(voters).fill(accepted(marksOf(contest, { kind: contest.kind, ...choice }))),
  );

export const count = (contest, ballots, rulings = [], eligible = ballots.length) =>
  countContest(contest, { ballots, eligible, rulings });

export const lot = (...order) => ({ type: 'lot', contest: 'test', order });
