import { join } from 'node:path';
import { setupPath } from '@tabella/shared/api/account';
import { startServer } from '@tabella/server/server';
import { MachineKey } from '@tabella/service/backup/machine-key';
import { progress } from '../output.ts';
import { backupCommands, showKeyOnTerminal } from './backup-key.ts';
import { databaseUrl } from './database-url.ts';
import type { ServerOptions } from './options.ts';
import { runUntilStopped, serviceSettings } from './service-process.ts';
import { checkPartyAddresses, trustedProxies } from './settings.ts';

export async function runServer(options: ServerOptions): Promise<void> {
  checkPartyAddresses(options);
  const server = await startServer({
    ...(await serviceSettings(options)),
    databaseUrl: databaseUrl(),
    registrarUrl: options.registrar,
    guardianUrls: options.guardians,
    auditorUrls: options.auditors,
    apiTokenFile: options.apiTokenFile ?? join(options.data, 'api-token'),
    trustedProxies: trustedProxies(),
    backupCommands: backupCommands(options),
  });
  // First, or a database that fails just now would leave a server that listens and never says that it is ready.
  runUntilStopped(server);
  // The link is a secret, so it goes to a person and never into a log.
  const token = process.stderr.isTTY && (await server.setupToken());
  if (token) progress(`Make the first account at ${setupPath(token)} on this server.`);
  await showKeyOnTerminal(new MachineKey(options.data, options.oneMachine), process.stderr);
}
