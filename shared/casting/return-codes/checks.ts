/** What the verifier checks of ballots with return codes. */
import { publicCardOf } from '../../board/state.ts';
import { present } from '../../lists.ts';
import { referenceTo } from '../../tasks/environment.ts';
import type { TaskRunner } from '../../tasks/runner.ts';
import { remarksOnGuardiansCosigning } from '../../verify/board-remarks.ts';
import { byContest, remarkIf } from '../../verify/remarks.ts';
import { unreadableBallots } from '../../verify/result-remarks.ts';
import type { CastingChecks } from '../../verify/scheme-checks.ts';
import { returnCodesOf } from './rules.ts';
import type { RETURN_CODE_TASKS } from './tasks.ts';

export const returnCodeChecks: CastingChecks<TaskRunner<typeof RETURN_CODE_TASKS>> = {
  checkBallots(state, ballots, runner) {
    const items = ballots.map((body) => ({
      card: publicCardOf(present(state.cards.get(body.ballot.card), 'a folded card')),
      confirmed: present('locks' in body ? body : undefined, 'a ballot with return codes'),
    }));
    return runner.run('checkConfirmedBallots', { election: referenceTo(present(state.election, 'the keys')), items });
  },

  remarksOnDelivery: ({ delivery }) => [
    ...remarkIf(delivery === 'email', 'emailed-codes'),
    ...remarkIf(delivery === undefined, 'unknown-delivery'),
  ],

  // The fold refuses these from version 2 on.
  remarksOnBallots(state) {
    const repeated = state.ballots.size - returnCodesOf(state).randomness.size;
    return remarkIf(repeated > 0, 'shared-randomness', { ballots: repeated });
  },

  remarksOnCheckpoint: remarksOnGuardiansCosigning,

  // A ballot that got its return codes holds options, unless an authority cheated.
  remarksOnPlaintexts: ({ manifest }, lists) => byContest('undecodable', unreadableBallots(manifest, lists)),
};
