import { join } from 'node:path';
import { diskSpillStore } from '@tabella/service/disk-spill';
import type { Running } from '@tabella/service/listen';
import { startParty, type PartySettings } from '@tabella/service/party';
import { auditorRole } from '../core/auditor.ts';

export function startAuditor(settings: PartySettings): Promise<Running> {
  return startParty(settings, auditorRole(diskSpillStore(join(settings.folder, 'spill'))));
}
