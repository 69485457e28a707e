import { existsSync } from 'node:fs';
import { invitationPath } from '@tabella/shared/api/account';
import { INVITATION_DAYS } from '@tabella/shared/api/team';
import { fail } from '@tabella/shared/refusal';
import { resetAdministrator } from '@tabella/server/accounts/reset';
import { accountTablesOf, databaseFolder, openDatabase } from '@tabella/server/database/schema';
import { readPublicIdentity } from '@tabella/service/key-file';
import type { Report } from '../output.ts';
import { databaseUrl } from './database-url.ts';
import type { FolderOptions } from './options.ts';

export async function resetAdmin({ data, name: wanted }: FolderOptions & { name?: string }): Promise<Report> {
  readPublicIdentity(data, 'server');
  const [url, folder] = [databaseUrl(), databaseFolder(data)];
  // Opening would make an empty database, and leave the real accounts as they are.
  if (!url && !existsSync(folder))
    fail('not-found', `There is no database in ${data}. If this server uses PostgreSQL, set DATABASE_URL.`);
  const database = await openDatabase(url, folder);
  const { name, token } = await resetAdministrator(accountTablesOf(database.db), wanted).finally(() =>
    database.close(),
  );
  const path = invitationPath(token);
  return {
    ok: true,
    json: { name, path },
    text: `The account of ${name} is reset. While the server runs, open this after its address, within ${INVITATION_DAYS} days:\n\n  ${path}\n\nOther accounts and all elections are untouched.`,
  };
}
