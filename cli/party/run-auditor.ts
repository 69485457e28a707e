import { startAuditor } from '@tabella/mixnet/node/auditor';
import type { PartyOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';

export async function runAuditor(options: PartyOptions): Promise<void> {
  runUntilStopped(await startAuditor({ ...(await serviceSettings(options)), serverUrl: options.server }));
}
