import type { RollMatch } from '@tabella/shared/api/voters';
import type { BoardState } from '@tabella/shared/board/state';
import type { Register } from '../register.ts';
import { findMatches, type Joining } from './matches.ts';
import { standingsIn, type IsDeclined } from './standing.ts';
import { listedVoter } from './voter-page.ts';

/** For the official who decides: each match as the list of voters shows them. */
export function describeMatches(
  register: Register,
  joining: Joining,
  state: BoardState | undefined,
  isDeclined: IsDeclined,
): RollMatch[] {
  const standingOf = standingsIn(register, state, isDeclined);
  return findMatches(register, joining, state, isDeclined).map(({ voter: { id, name, email }, listed, twins }) => ({
    voter: { id, name, email },
    listed: listed.map(({ holder, by }) => ({ ...listedVoter(register, holder, standingOf(holder), state), by })),
    twins: twins.map((twin) => twin.id),
  }));
}
