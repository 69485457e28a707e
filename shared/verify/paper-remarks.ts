/** What is remarkable about envelopes, and about paper votes by weight. */
import { envelopeCounts } from '../board/envelopes.ts';
import { paperEvidenceOf } from '../board/paper-ballots.ts';
import type { BoardState } from '../board/state.ts';
import { uncountedEnvelopes } from '../election/paper-votes.ts';
import { exposureOf } from '../election/paper-weights.ts';
import type { Result } from '../election/result.ts';
import { byContest, type Remark } from './remarks.ts';

/** Figures that were corrected since are on the board all the same. */
function showsWeights(state: BoardState, { rulings }: Result): { contest: string }[] {
  const { manifest } = state;
  if (!manifest.weights) return [];
  const weighted = manifest.contests.filter(({ by }) => by !== 'heads');
  return weighted.flatMap((contest) => {
    const shows = rulings.some(
      (ruling, index) =>
        ruling.type === 'paper' &&
        ruling.contest === contest.id &&
        exposureOf(manifest, contest, ruling, paperEvidenceOf(state, contest.id, index).weights),
    );
    return shows ? [{ contest: contest.id }] : [];
  });
}

export function remarksOnPaper(state: BoardState, result: Result): Remark[] {
  const counts = envelopeCounts(state);
  const some = (found: { contest: string; voters: number }[]) => found.filter(({ voters }) => voters > 0);
  return [
    ...byContest(
      'envelopes',
      some(counts.map(({ contest, added, afterCount }) => ({ contest, voters: added - afterCount }))),
    ),
    ...byContest('late-envelopes', some(counts.map(({ contest, afterCount }) => ({ contest, voters: afterCount })))),
    ...byContest('missing-paper', uncountedEnvelopes(result, counts)),
    ...byContest('paper-rare-weights', showsWeights(state, result)),
  ];
}
