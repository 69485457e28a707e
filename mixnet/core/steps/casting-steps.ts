/** What a guardian or an auditor agrees to, under each way of casting. */
import { phaseOf, type BoardState } from '@tabella/shared/board/state';
import type { ByCasting } from '@tabella/shared/format/schemes';
import {
  boxSteps,
  extensionSteps,
  type BoxStep,
  type ExtensionStep,
  type OwnView,
  type WordsStep,
} from './closing-steps.ts';
import { linkBoxSteps, wordsSteps } from './link-steps.ts';

interface CastingSteps {
  beforeClose(state: BoardState, view: OwnView): (ExtensionStep | WordsStep)[];
  box(state: BoardState, view: OwnView): BoxStep[];
  /** Whether it may take part in a count whose box others have fixed. */
  mayCount(state: BoardState, id: string): boolean;
}

const AS_WITNESS: CastingSteps = {
  beforeClose: extensionSteps,
  box: (state, view) => (phaseOf(state) === 'closed' ? boxSteps(state, view) : []),
  mayCount: () => true,
};

export const CASTING_STEPS: ByCasting<CastingSteps> = {
  'return-codes': AS_WITNESS,
  link: { beforeClose: wordsSteps, box: linkBoxSteps, mayCount: ({ boxSigners }, id) => boxSigners.has(id) },
  'cast-or-audit': AS_WITNESS,
};
