/** Where an election stands, and what it needs of the official. */
import { FIRST_ROLL, type Oversight } from '@tabella/shared/api/official';
import type { Issuing } from '@tabella/shared/api/registrar';
import type { ConsentSubject } from '@tabella/shared/board/entries';
import { undecidedLists } from '@tabella/shared/board/progress';

export const STAGES = ['Keys', 'Cards', 'Voting', 'Count', 'Result'] as const;
export type Stage = (typeof STAGES)[number];

export type Batch = Issuing['changes'][number];

export const firstBatch = ({ issuing }: Oversight): Batch | undefined =>
  issuing?.changes.find(({ id }) => id === FIRST_ROLL);

export function stageOf(oversight: Oversight): Stage {
  switch (oversight.status.phase) {
    case 'ceremony':
      return 'Keys';
    case 'stopped':
      return oversight.status.closedAt ? 'Count' : 'Keys';
    case 'ready':
      return firstBatch(oversight)?.stage === 'erased' ? 'Voting' : 'Cards';
    case 'open':
      return 'Voting';
    case 'closed':
    case 'counting':
      return 'Count';
    case 'finished':
      return 'Result';
  }
}

/** A registrar that works ends its entries within moments, and nobody should be asked to give up on it before. */
const REGISTRAR_PATIENCE_MS = 60_000;

export function consentNeeded(
  { status, parties }: Oversight,
  now: number,
): Exclude<ConsentSubject, 'weak-safeguards'> | undefined {
  const { phase, consents, registrarClosed, closedAt } = status;
  if (phase === 'counting') return undecidedLists(status).length > 0 ? 'small-lists' : undefined;
  if (phase !== 'closed' || registrarClosed || consents.includes('without-registrar')) return undefined;
  const registrar = parties.find(({ id }) => id === 'registrar');
  const late = now - Date.parse(closedAt ?? '') > REGISTRAR_PATIENCE_MS;
  return late || !registrar?.reachable || registrar.fault ? 'without-registrar' : undefined;
}
