import { join } from 'node:path';
import { packagePath } from '@tabella/native/package-root';
import type { BackupCommands } from '@tabella/shared/api/backups';
import { PARTY_ROUTES } from '@tabella/shared/api/party';
import { Api } from '@tabella/service/api';
import { MachineKey } from '@tabella/service/backup/machine-key';
import { readOrCreateSecret } from '@tabella/service/durable-file';
import { listen, type Running } from '@tabella/service/listen';
import { createLogger } from '@tabella/service/logger';
import { addOperations } from '@tabella/service/operations';
import { takeOwnFolder, type ServiceSettings } from '@tabella/service/own-folder';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { addAccounts } from './accounts/accounts.ts';
import { addAlarmRoutes } from './alarms/alarms.ts';
import { BackupKeeper } from './backup/keeper.ts';
import { addBackupRoutes, addRestoreRoutes } from './backup/routes.ts';
import { addExportRoutes } from './board/export-routes.ts';
import { addBoardRoutes } from './board/routes.ts';
import { ClientCode, pinsOf } from './client/client-code.ts';
import { addClientRoutes } from './client/routes.ts';
import type { ServerContext, Services } from './context.ts';
import { openDatabase } from './database/schema.ts';
import { addDraftRoutes } from './drafts/routes.ts';
import { Elections } from './elections.ts';
import { addOfficeRoutes } from './office/routes.ts';
import { addElectionRoutes } from './official/election-routes.ts';
import { addRollRoutes } from './official/roll-routes.ts';
import { PartyLinks } from './parties/links.ts';
import { serverReadings } from './metrics.ts';
import { addSecurityHeaders } from './security-headers.ts';
import { addVoterRoutes } from './voting/routes.ts';
import { VoterTokens } from './voting/tokens.ts';

export interface ServerSettings extends ServiceSettings {
  /** Without one, the database is PGlite in the server's folder. */
  readonly databaseUrl?: string | undefined;
  readonly registrarUrl: string;
  readonly guardianUrls: readonly string[];
  readonly auditorUrls?: readonly string[] | undefined;
  /** Made at random if it is missing. */
  readonly apiTokenFile: string;
  readonly trustedProxies?: readonly string[];
  readonly backupCommands: BackupCommands;
}

export interface RunningServer extends Running {
  /** For the link that makes the first account, while there is none. */
  setupToken(): Promise<string | undefined>;
}

export const databaseFolder = (serverFolder: string): string => join(serverFolder, 'database');

export async function startServer(settings: ServerSettings): Promise<RunningServer> {
  const endings: (() => Promise<void> | void)[] = [];
  const stop = async (): Promise<void> => {
    for (const end of endings.splice(0).reverse()) await end();
  };

  try {
    const { self, release } = await takeOwnFolder('server', settings);
    endings.push(release);
    const database = await openDatabase(settings.databaseUrl, databaseFolder(settings.folder));
    endings.push(() => database.close());
    const runner = createWorkerPool();
    endings.push(() => runner.close());

    const { db } = database;
    const log = createLogger(self.name);
    const links = new PartyLinks(self, {
      registrar: settings.registrarUrl,
      guardians: settings.guardianUrls,
      auditors: settings.auditorUrls,
    });
    const services: Services = {
      self,
      db,
      links,
      runner,
      log,
      tokens: new VoterTokens(self.identity.derive('voter-tokens')),
    };
    const api = new Api({ trustedProxies: settings.trustedProxies });
    addSecurityHeaders(api.app);
    const elections = new Elections(services);
    await elections.checkKeyFile();
    const client = new ClientCode(services, packagePath('dist', 'client'));
    await client.checkOwnFiles();
    const context: ServerContext = {
      ...services,
      elections,
      oneMachine: settings.oneMachine !== undefined,
      client,
    };

    const accounts = addAccounts(api, context, readOrCreateSecret(settings.apiTokenFile));
    endings.push(accounts.stop);
    const checkStore = () => db.selectFrom('elections').select('id').limit(1).execute();
    addOperations(api, { role: self.role, folder: settings.folder, checkStore, readings: serverReadings(elections) });
    api.handle(PARTY_ROUTES.identity, () => ({ role: self.role, name: self.name, keys: self.keys }));
    for (const addRoutes of [
      addVoterRoutes,
      addBoardRoutes,
      addExportRoutes,
      addElectionRoutes,
      addRollRoutes,
      addDraftRoutes,
      addOfficeRoutes,
      addAlarmRoutes,
      addClientRoutes,
      addRestoreRoutes,
    ])
      addRoutes(api, context);
    const backupKey = new MachineKey(settings.folder, settings.oneMachine?.trustFolder);
    await backupKey.makeIfMissing();
    const backups = new BackupKeeper(context, database, backupKey);
    addBackupRoutes(api, backups, settings.backupCommands);

    const http = await listen(api.app, settings, log);
    endings.push(
      () => http.close(),
      elections.conduct(),
      client.watch(() => pinsOf(elections)),
      backups.keepSchedule(),
    );
    log.info({ port: http.port, database: database.kind }, 'Listening');
    return { port: http.port, close: stop, setupToken: accounts.setupToken };
  } catch (error) {
    await stop();
    throw error;
  }
}
