import { join } from 'node:path';
import { systemClock } from '@tabella/shared/clock';
import { diskSpillStore } from '@tabella/service/disk-spill';
import type { Running } from '@tabella/service/listen';
import { startParty, type PartySettings, type RunnerWrapper } from '@tabella/service/party';
import { guardianRole } from '../core/guardian.ts';

export interface GuardianSettings extends PartySettings {
  /** The guardian's own PostgreSQL, through which its workers get their batches. */
  readonly databaseUrl?: string | undefined;
}

function queueAt(url: string): RunnerWrapper {
  return async (threads, self) => {
    const { startQueueRunner } = await import('./queue/queue-runner.ts');
    return startQueueRunner({ url, self, threads, clock: systemClock });
  };
}

export function startGuardian(settings: GuardianSettings): Promise<Running> {
  const role = guardianRole(diskSpillStore(join(settings.folder, 'spill')));
  return startParty(settings, role, settings.databaseUrl ? queueAt(settings.databaseUrl) : undefined);
}
