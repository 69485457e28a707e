import type { Revocation } from '@tabella/shared/board/entries';
import type { Manifest } from '@tabella/shared/election/manifest';
import { present } from '@tabella/shared/lists';
import { requestAt, type Change } from '../register/changes.ts';
import type { RequestOutcome } from '../store/register-store.ts';

/** The reason is what was asked for, so a card that was to be replaced can never end as a strike-off. */
export function revocationOf(
  { version }: Manifest,
  change: Change,
  { position, revoked: card, issued }: RequestOutcome,
): Revocation | Omit<Revocation, 'reason'> | undefined {
  if (!card) return undefined;
  const revocation: Revocation =
    requestAt(change, position).action === 'replace'
      ? { card, reason: 'replaced', replacement: present(issued, 'the card that replaces a revoked one') }
      : { card, reason: change.paper ? 'paper' : 'struck-off', replacement: null };
  // The board of version 1 has no place for the reason.
  return version === 1 ? { card, replacement: revocation.replacement } : revocation;
}
