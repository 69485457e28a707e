import type { Revocation } from '@tabella/shared/board/entries';
import type { Manifest } from '@tabella/shared/election/manifest';
import type { Change } from './register.ts';

/** The board of a version 1 election has no place for the reason. */
export function revocationOf(
  { version }: Manifest,
  change: Change,
  card: string,
  replacement: string | undefined,
): Revocation | Omit<Revocation, 'reason'> {
  if (version === 1) return { card, replacement: replacement ?? null };
  if (replacement) return { card, reason: 'replaced', replacement };
  return { card, reason: change.paper ? 'paper' : 'struck-off', replacement: null };
}
