/** Results of any size, counted from plain ballots. */
import { marksOf } from '../contests/contest.ts';
import { computeResult } from '../election/result.ts';
import { accepted } from '../refusal.ts';

/** A list of opened ballots. `votes` are pairs of how many voters and what they choose. */
export function listOf(manifest, id, votes, place = {}) {
  const contest = manifest.contests.find((each) => each.id === id);
  const ballots = votes.flatMap(([voters, choice]) => Array(voters).fill(accepted(marksOf(contest, choice))));
  return { contest: id, unit: null, ballots, ...place };
}

/** `electorates` is by unit, for the first style. */
export function resultOf(manifest, lists, electorates, rest = {}) {
  return computeResult(manifest, {
    version: manifest.version,
    ballots: 0,
    lists,
    electorates: Object.entries(electorates).map(([unit, part]) => ({ style: manifest.styles[0].id, unit, ...part })),
    rulings: [],
    ...rest,
  });
}

/** Paper totals for the referendum `question`. */
export const paperAnswers = (yes, no = 0, rest = {}) => ({
  type: 'paper',
  contest: 'question',
  source: 'Town hall',
  withoutCard: 0,
  valid: yes + no,
  blank: 0,
  invalid: 0,
  totals: [
    { id: 'yes', counts: [yes] },
    { id: 'no', counts: [no] },
  ],
  ...rest,
});
