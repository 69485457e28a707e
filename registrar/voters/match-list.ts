import type { RollMatch } from '@tabella/shared/api/voters';
import type { BoardState } from '@tabella/shared/board/state';
import { findMatches, type Joining } from '../register/matches.ts';
import type { Register } from '../register/register.ts';
import { statusesIn, type IsDeclined } from '../register/voter-status.ts';
import { listedVoter } from './voter-page.ts';

/** For the official who decides: each match as the list of voters shows them. */
export function describeMatches(
  register: Register,
  joining: Joining,
  state: BoardState | undefined,
  isDeclined: IsDeclined,
): RollMatch[] {
  const statusOf = statusesIn(register, state, isDeclined);
  return findMatches(register, joining, state, isDeclined).map(({ voter: { id, name, email }, listed, twins }) => ({
    voter: { id, name, email },
    listed: listed.map(({ holder, by }) => ({ ...listedVoter(register, holder, statusOf(holder), state), by })),
    twins: twins.map((twin) => twin.id),
  }));
}
