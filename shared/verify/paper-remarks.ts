/** What is remarkable about envelopes, and about what paper figures reveal. */
import { envelopeCounts } from '../board/envelopes.ts';
import { paperEvidenceOf } from '../board/paper-ballots.ts';
import type { BoardState } from '../board/state.ts';
import { uncountedEnvelopes } from '../election/paper-votes.ts';
import { exposureOf, type Exposure } from '../election/paper-weights.ts';
import type { Result } from '../election/result.ts';
import { byContest, type Remark, type RemarkKind } from './remarks.ts';

const EXPOSURE_KINDS: Record<Exposure, RemarkKind> = {
  'few-ballots': 'small-paper',
  'few-changed': 'small-paper',
  'rare-weights': 'paper-rare-weights',
  'changed-weights': 'paper-rare-weights',
};

/** Figures that were corrected since are on the board all the same. */
function remarksOnExposure(state: BoardState, { rulings }: Result): Remark[] {
  const { manifest } = state;
  if (manifest.version === 1) return [];
  const found = manifest.contests.map((contest) => ({
    contest: contest.id,
    kinds: rulings.flatMap((ruling, index) => {
      if (ruling.type !== 'paper' || ruling.contest !== contest.id) return [];
      const { weights } = paperEvidenceOf(state, contest.id, index);
      const exposure = exposureOf(manifest, contest, rulings.slice(0, index), ruling, weights);
      return exposure ? [EXPOSURE_KINDS[exposure]] : [];
    }),
  }));
  return [...new Set(Object.values(EXPOSURE_KINDS))].flatMap((kind) =>
    byContest(
      kind,
      found.flatMap(({ contest, kinds }) => (kinds.includes(kind) ? [{ contest }] : [])),
    ),
  );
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
    ...remarksOnExposure(state, result),
  ];
}
