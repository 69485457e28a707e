/** Backup and restore of the server by its operator's commands. */
import { existsSync } from 'node:fs';
import { systemClock } from '@tabella/shared/clock';
import { fail } from '@tabella/shared/refusal';
import type { ArchiveMember } from '@tabella/service/backup/archive';
import { isOwnFile } from '@tabella/service/backup/machine';
import { writeMember } from '@tabella/service/backup/party-files';
import type { Page } from '../database/dump.ts';
import { databaseFolder, openDatabase, restoreDatabase } from '../database/schema.ts';
import { pageOf, serverMembers } from './members.ts';

/** On PGlite the server must be stopped. */
export async function withServerMembers(
  folder: string,
  url: string | undefined,
  use: (members: AsyncIterable<ArchiveMember>) => Promise<void>,
): Promise<void> {
  // Opening would make an empty database, and a backup of nothing.
  if (!url && !existsSync(databaseFolder(folder)))
    fail('not-found', `There is no database in ${folder}. If this server uses PostgreSQL, set DATABASE_URL.`);
  const database = await openDatabase(url, databaseFolder(folder));
  await use(serverMembers(folder, database)).finally(() => database.close());
}

/** Other parties' backups among the members are passed over. */
export async function restoreServer(
  folder: string,
  url: string | undefined,
  members: AsyncIterable<ArchiveMember>,
  backupAt: string,
): Promise<void> {
  async function* pages(): AsyncGenerator<Page> {
    for await (const member of members) {
      const page = await pageOf(member);
      if (page) yield page;
      else if (isOwnFile(member)) await writeMember(folder, member);
    }
  }
  await restoreDatabase(url, databaseFolder(folder), pages(), backupAt, systemClock);
}
