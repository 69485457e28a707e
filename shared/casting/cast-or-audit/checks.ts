/** What the verifier checks of ballots that are cast or audited. */
import { publicCardOf } from '../../board/state.ts';
import { present } from '../../lists.ts';
import { referenceTo } from '../../tasks/environment.ts';
import type { TaskRunner } from '../../tasks/runner.ts';
import { remarksOnGuardiansCosigning } from '../../verify/board-remarks.ts';
import { remarkIf } from '../../verify/remarks.ts';
import type { CastingChecks } from '../../verify/scheme-checks.ts';
import type { CAST_OR_AUDIT_TASKS } from './tasks.ts';

export const castOrAuditChecks: CastingChecks<TaskRunner<typeof CAST_OR_AUDIT_TASKS>> = {
  checkBallots(state, ballots, runner) {
    const items = ballots.map(({ ballot }) => ({
      card: publicCardOf(present(state.cards.get(ballot.card), 'a folded card')),
      ballot: present('onion' in ballot ? ballot : undefined, 'an onion'),
    }));
    return runner.run('checkOnions', { election: referenceTo(present(state.election, 'the keys')), items });
  },

  remarksOnDelivery: ({ delivery }) => remarkIf(delivery === 'email', 'emailed-cards'),
  remarksOnBallots: () => [],
  remarksOnCheckpoint: remarksOnGuardiansCosigning,
  // Nobody checks what is inside an onion, so it may hold anything.
  remarksOnPlaintexts: () => [],
};
