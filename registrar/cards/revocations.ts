import type { Revocation } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import type { Manifest } from '@tabella/shared/election/manifest';
import { castingTraitsOf } from '@tabella/shared/format/schemes';
import { present } from '@tabella/shared/lists';
import { requestAt, type Change } from '../register/changes.ts';
import type { Register } from '../register/register.ts';
import type { RequestOutcome } from '../store/register-store.ts';

/** The reason is what was asked for, so a card that was to be replaced can never end as a strike-off. */
export function revocationOf(
  { version }: Manifest,
  change: Change,
  { position, revoked: card, issued, last }: RequestOutcome,
): Revocation | Omit<Revocation, 'reason'> | undefined {
  if (!card) return undefined;
  const revocation: Revocation =
    requestAt(change, position).action === 'replace'
      ? { card, reason: 'replaced', replacement: present(issued, 'the card that replaces a revoked one') }
      : { card, reason: change.paper ? 'paper' : 'struck-off', replacement: null };
  // The board of version 1 has no place for the reason.
  if (version === 1) return { card, replacement: revocation.replacement };
  return last === undefined ? revocation : { ...revocation, last };
}

/** For a revocation that is on the board: whether a ballot or the close overtook it. */
export function isVoid({ revoked, issued }: RequestOutcome, { cards }: BoardState): boolean {
  return revoked !== undefined && cards.get(issued ?? revoked)?.status === (issued ? 'void' : 'live');
}

/**
 * Where a ballot does not end a card's life, a void revocation is decided again, with that ballot in view. It is the
 * registrar's very next step, so only its last batch can have any.
 */
export function positionsToReopen({ lastBatch }: Register, change: Change, state: BoardState): number[] {
  if (state.closed || !castingTraitsOf(state.manifest).chainsBallots) return [];
  if (lastBatch?.change !== change.id || lastBatch.link === null || lastBatch.link !== state.registrarHead) return [];
  return lastBatch.outcomes.filter((outcome) => isVoid(outcome, state)).map(({ position }) => position);
}
