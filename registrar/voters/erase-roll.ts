import type { PartyStore } from '@tabella/service/party-store';
import type { BoardState } from '@tabella/shared/board/state';
import { fail } from '@tabella/shared/refusal';
import { isFinished } from '../register-store.ts';
import type { Register } from '../register.ts';

/** The record needs none of it, but the registrar does until it has ended its entries on the board. */
export async function eraseRoll(register: Register, state: BoardState | undefined, store: PartyStore): Promise<void> {
  if (!state?.closed && !state?.keyComplaint) fail('out-of-turn', 'The roll is needed until voting has closed.');
  if (state.closed && !isFinished(store, state.manifest.id))
    fail('out-of-turn', 'The registrar has not ended its entries on the board yet. Try again in a moment.');
  await register.erase();
}
