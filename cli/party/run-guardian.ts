import { startGuardian } from '@tabella/mixnet/node/guardian';
import { databaseUrl } from './database-url.ts';
import type { PartyCommandOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';

export async function runGuardian(options: PartyCommandOptions): Promise<void> {
  runUntilStopped(
    await startGuardian({
      ...(await serviceSettings(options)),
      serverUrl: options.server,
      databaseUrl: databaseUrl('GUARDIAN_DATABASE'),
    }),
  );
}
