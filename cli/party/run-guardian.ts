import { startGuardian } from '@tabella/mixnet/node/guardian';
import { databaseUrl } from './database-url.ts';
import type { PartyOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';

export async function runGuardian(options: PartyOptions): Promise<void> {
  runUntilStopped(
    await startGuardian({
      ...(await serviceSettings(options)),
      serverUrl: options.server,
      databaseUrl: databaseUrl('GUARDIAN_DATABASE'),
    }),
  );
}
