import { startAuditor } from '@tabella/mixnet/node/auditor';
import type { PartyCommandOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';

export async function runAuditor(options: PartyCommandOptions): Promise<void> {
  runUntilStopped(await startAuditor({ ...(await serviceSettings(options)), serverUrl: options.server }));
}
