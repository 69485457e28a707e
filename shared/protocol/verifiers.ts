/** The checks of the schemes that a manifest names. */
import type { BoardedBallot } from '../board/entries.ts';
import type { BoardState } from '../board/state.ts';
import { castOrAuditChecks } from '../casting/cast-or-audit/checks.ts';
import { linkChecks } from '../casting/link/checks.ts';
import { returnCodeChecks } from '../casting/return-codes/checks.ts';
import type { Verdicts } from '../election/card-checks.ts';
import type { Manifest } from '../election/manifest.ts';
import { castingOf, tallyOf, type ByCasting, type ByTally } from '../format/schemes.ts';
import { shuffleChecks } from '../tally/shuffle/checks.ts';
import { tripWireChecks } from '../tally/trip-wires/checks.ts';
import type { CastingChecks, SchemeChecks, TallyChecks } from '../verify/scheme-checks.ts';
import type { Runner } from './tasks.ts';

const CASTINGS: ByCasting<CastingChecks<Runner>> = {
  'return-codes': returnCodeChecks,
  link: linkChecks,
  'cast-or-audit': castOrAuditChecks,
};
const TALLIES: ByTally<TallyChecks<Runner>> = { shuffle: shuffleChecks, 'trip-wires': tripWireChecks };

export function schemeChecksOf(manifest: Manifest): SchemeChecks<Runner> {
  return { casting: CASTINGS[castingOf(manifest)], tally: TALLIES[tallyOf(manifest)] };
}

/** Checks the proofs and signatures of ballots that have been folded. */
export function checkBoarded(state: BoardState, ballots: readonly BoardedBallot[], runner: Runner): Promise<Verdicts> {
  return CASTINGS[castingOf(state.manifest)].checkBallots(state, ballots, runner);
}
