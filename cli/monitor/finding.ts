import { RefusedError } from '@tabella/shared/refusal';

export interface MonitorFinding {
  /** The last three may pass by themselves: a party restarts, or catches up after it was restored. */
  readonly check: 'code' | 'source' | 'manifest' | 'fork' | 'witness' | 'behind' | 'reach';
  readonly election: string | null;
  readonly message: string;
  /** For a fork: the two signed checkpoints. */
  readonly evidence?: readonly string[];
}

export const mayPass = ({ check }: MonitorFinding): boolean => ['witness', 'behind', 'reach'].includes(check);

/** Each request's failure is a finding of its own, or a server could hide a lasting one behind an outage. */
export function findingOf(error: unknown, election: string | null): MonitorFinding {
  if (!(error instanceof RefusedError)) throw error;
  const away = election === null || ['unavailable', 'internal', 'rate-limited'].includes(error.refusal.refused);
  return { check: away ? 'reach' : 'manifest', election, message: error.message };
}
