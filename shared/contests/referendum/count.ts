import { leastReaching, quotientOf, sum } from '../../count/exact.ts';
import { at } from '../../lists.ts';
import { rowsFor, seatsDecided, type Counting } from '../common/counting.ts';
import type { Turnout } from '../common/schema.ts';
import type { Referendum, ReferendumResult } from './schema.ts';

function decide(contest: Referendum, turnout: Turnout, yes: number): ReferendumResult {
  const { eligible, valid, blank, absent } = turnout;
  const [no, cast] = [valid - yes, eligible - absent];
  const denominator = { valid, 'valid-and-blank': valid + blank, cast, eligible }[contest.denominator ?? 'valid'];
  const yesNeeded = Math.max(
    quotientOf(valid, 2) + 1,
    contest.threshold === undefined ? quotientOf(denominator, 2) + 1 : leastReaching(contest.threshold, denominator),
  );
  const ballotsNeeded = contest.quorum === undefined ? 0 : leastReaching(contest.quorum, eligible);
  const outcome = cast < ballotsNeeded ? 'no-quorum' : yes >= yesNeeded ? 'accepted' : 'rejected';
  return { kind: 'referendum', turnout, yes, no, denominator, yesNeeded, ballotsNeeded, outcome };
}

export const referendumCounting: Counting<Referendum, ReferendumResult> = {
  counter(contest) {
    let yes = 0;
    return {
      add({ fields }) {
        if (fields[0]?.[0] === 0) yes++;
      },
      addPaper(countsOf) {
        yes += at(countsOf('yes'), 0);
      },
      result: (turnout) => decide(contest, turnout, yes),
    };
  },
  decision: ({ outcome }) => ({
    ...seatsDecided({ winners: [], tied: [], tiedFor: null, lots: [] }),
    question: outcome,
  }),
  margin: (_contest, { yes, yesNeeded }) => (yes >= yesNeeded ? yes - yesNeeded + 1 : yesNeeded - yes),
  resultBytes: () => 0,
  paper: {
    rows: () => rowsFor([{ id: 'yes' }, { id: 'no' }], 1),
    whyImpossible(_contest, { totals, valid }) {
      const all = sum(totals.flatMap(({ counts }) => counts));
      return all !== valid && `Yes and No add up to ${all}, and there are ${valid} valid ballots.`;
    },
  },
  runOff: null,
  outcomeWithAbsent: (contest, { turnout, yes }, absent) =>
    decide(contest, { ...turnout, eligible: turnout.eligible + absent, absent: turnout.absent + absent }, yes).outcome,
};
