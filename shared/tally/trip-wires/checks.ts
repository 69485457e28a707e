/** What the verifier checks in a count with trip wires. */
import { listsWith } from '../../verify/board-remarks.ts';
import { byContest } from '../../verify/remarks.ts';
import type { TallyChecks } from '../../verify/scheme-checks.ts';
import { risksOf } from './count/risks.ts';
import type { OnionRunner } from './onion/tasks.ts';
import { tripWiresFor } from './plan.ts';
import { onionsOf } from './state.ts';
import { verifyOnionCount } from './verify-count.ts';

export const tripWireChecks: TallyChecks<OnionRunner> = {
  verifyCount: verifyOnionCount,

  remarksOnLists(state) {
    const thin = state.manifest.contests.flatMap(({ id: contest }) => {
      const ballots = listsWith(state, contest).at(-1)?.ballots.length ?? 0;
      const tripWires = tripWiresFor(state.manifest, ballots);
      return tripWires < ballots ? [{ contest, ballots, tripWires }] : [];
    });
    return byContest('thin-trip-wires', thin);
  },

  risks(state, result) {
    const lists = (onionsOf(state).lists ?? []).map(({ style, ballots }) => ({ style, ballots: ballots.length }));
    return risksOf(state.manifest, result, lists);
  },
};
