/** What the verifier checks of ballots by link. */
import { publicCardOf } from '../../board/state.ts';
import { runsOf } from '../../election/manifest.ts';
import { present } from '../../lists.ts';
import { referenceTo } from '../../tasks/environment.ts';
import type { TaskRunner } from '../../tasks/runner.ts';
import { byContest, remarkIf } from '../../verify/remarks.ts';
import { unreadableBallots } from '../../verify/result-remarks.ts';
import type { CastingChecks } from '../../verify/scheme-checks.ts';
import { linkOf } from './state.ts';
import type { LINK_TASKS } from './tasks.ts';

export const linkChecks: CastingChecks<TaskRunner<typeof LINK_TASKS>> = {
  checkBallots(state, ballots, runner) {
    const items = ballots.map((body) => ({
      card: publicCardOf(present(state.cards.get(body.ballot.card), 'a folded card')),
      ...present('lock' in body ? body : undefined, 'a ballot by link'),
    }));
    return runner.run('checkLockedBallots', { election: referenceTo(present(state.election, 'the keys')), items });
  },

  remarksOnDelivery: (manifest) => [
    ...remarkIf(manifest.delivery === 'email', 'emailed-cards'),
    ...remarkIf(!manifest.oneMachine && runsOf(manifest, 'registrar') === 'with-server', 'registrar-with-server'),
  ],

  // A corrupt registrar could cast in voters' names, so observers should see how often a ballot gave way to another.
  remarksOnBallots(state) {
    const ballots = linkOf(state).superseded.size;
    return remarkIf(ballots > 0, 'superseded', { ballots });
  },

  remarksOnCheckpoint: (_manifest, { registrar }) => remarkIf(!registrar, 'no-registrar-cosignature'),
  remarksOnPlaintexts: ({ manifest }, lists) => byContest('misspelt', unreadableBallots(manifest, lists)),
  supersededIn: (state) => linkOf(state).superseded.size,
};
