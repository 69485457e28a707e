/** The board's rules for a count by proven shuffles. */
import { isWithheldForGood } from '../../board/consents.ts';
import { boxListsOf, type BoardState, type BoxList, type TallyRules } from '../../board/state.ts';
import { at } from '../../lists.ts';
import { ceremonyRules } from './ceremony-steps.ts';
import { countingRules } from './counting-steps.ts';
import { currentDecryptions, shuffleOf, ShuffleState } from './state.ts';

function isOpened(state: BoardState, { number }: BoxList): boolean {
  return currentDecryptions(state, at(shuffleOf(state).lists ?? [], number)).length >= state.manifest.quorum;
}

export const shuffleRules: TallyRules = {
  start: () => new ShuffleState(),
  steps: { ...ceremonyRules, ...countingRules },
  // Any quorum will do.
  awaitedParties: () => [],
  isOpened,
  isComplete: (state) =>
    state.boxSigners.size >= state.manifest.quorum &&
    boxListsOf(state).every((list) => isWithheldForGood(state, list) || isOpened(state, list)),
};
