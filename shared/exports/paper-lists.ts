/** Ranked and STAR ballots on paper, in the form that the files of ballots take. */
import type { BoardState } from '../board/state.ts';
import type { Marks } from '../contests/common/marks.ts';
import { blankChoice, marksOf } from '../contests/contest.ts';
import { paperInForce } from '../contests/paper.ts';
import { marksIn } from '../contests/whole-ballots.ts';
import { paperShapeOf } from '../election/paper-shape.ts';
import type { OpenedList, Result } from '../election/result.ts';
import { present } from '../lists.ts';
import { accepted } from '../refusal.ts';

/** One for each contest that has any. By weight they are repeated, as copies are. */
export function paperLists(
  { manifest, paperBallots }: Pick<BoardState, 'manifest' | 'paperBallots'>,
  { rulings }: Result,
): OpenedList[] {
  return manifest.contests.flatMap((contest) => {
    const { whole, byWeight } = paperShapeOf(manifest, contest);
    const ballots = (whole ? paperInForce(rulings, contest.id) : []).flatMap((paper) => {
      const { blank, invalid } = byWeight ? present(paper.weight, 'checked weights') : paper;
      return [
        ...marksIn(contest, paper.ballots ? present(paperBallots.get(paper.ballots), 'the ballots of a ruling') : []),
        ...new Array<Marks>(blank).fill(accepted(marksOf(contest, blankChoice(contest)))),
        ...new Array<undefined>(invalid).fill(undefined),
      ];
    });
    return ballots.length > 0 ? [{ contest: contest.id, unit: null, ballots }] : [];
  });
}
