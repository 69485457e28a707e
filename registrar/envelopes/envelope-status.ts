/** Whose envelope may be counted. The register keeps each batch as a change, and the board says which are recorded. */
import type { EnvelopeStatus } from '@tabella/shared/api/envelopes';
import { checkTakesEnvelopes, takesEnvelope } from '@tabella/shared/board/envelopes';
import type { BoardState } from '@tabella/shared/board/state';
import type { Change, Holder, RegisterView } from '../register/changes.ts';
import { presentCard, type IsDeclined } from '../register/voter-status.ts';

/** Those of the batch that the board does not have yet, in the board's order. */
export function cardsToRecord(register: RegisterView, change: Change, state: BoardState): string[] {
  if (!change.envelopes || checkTakesEnvelopes(state)) return [];
  return change.revoke
    .flatMap((voter) => presentCard(register.holder(voter), state) ?? [])
    .flatMap(({ id, card }) => (takesEnvelope(card) ? [id] : []))
    .sort();
}

export function waitingBatches(register: RegisterView, state: BoardState, isDeclined?: IsDeclined): Change[] {
  return register.changes.filter(
    (change) => cardsToRecord(register, change, state).length > 0 && !isDeclined?.(change),
  );
}

export function envelopeStatusesIn(
  register: RegisterView,
  state: BoardState,
  isDeclined: IsDeclined,
): (holder: Holder) => EnvelopeStatus {
  const waiting = new Set(waitingBatches(register, state, isDeclined).flatMap(({ revoke }) => revoke));
  return (holder) => {
    const card = presentCard(holder, state)?.card;
    if (!card) return 'no-card';
    if (card.ballot) return 'voted';
    if (card.envelope) return 'checked';
    if (!takesEnvelope(card)) return 'struck-off';
    if (waiting.has(holder.voter.id)) return 'waiting';
    return card.status === 'live' ? 'not-voted' : 'marked';
  };
}
