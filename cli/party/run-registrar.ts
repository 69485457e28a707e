import { startRegistrar } from '@tabella/registrar/registrar';
import type { RegistrarOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';

export async function runRegistrar(options: RegistrarOptions): Promise<void> {
  runUntilStopped(
    await startRegistrar({
      ...(await serviceSettings(options)),
      serverUrl: options.server,
      publicUrl: options.publicUrl,
      mailCatcher: options.mailCatcher,
      dnsServer: options.dnsServer,
    }),
  );
}
