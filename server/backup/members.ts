/** The server as the members of a backup: its key file, then its tables in compressed pages. */
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { wholeOf, type ArchiveMember } from '@tabella/service/backup/archive';
import { DATABASE_MEMBERS } from '@tabella/service/backup/machine';
import { keyMembers } from '@tabella/service/backup/party-files';
import type { Database } from '../database/connect.ts';
import { dumpTables, type Page } from '../database/dump.ts';
import type { Tables } from '../database/schema.ts';

export async function* serverMembers(folder: string, database: Database<Tables>): AsyncGenerator<ArchiveMember> {
  yield* keyMembers(folder);
  for await (const { table, rows } of dumpTables(database))
    yield { name: DATABASE_MEMBERS + table, content: [await promisify(gzip)(rows, { level: 1 })] };
}

export async function pageOf(member: ArchiveMember): Promise<Page | undefined> {
  if (!member.name.startsWith(DATABASE_MEMBERS)) return undefined;
  const rows = await promisify(gunzip)(await wholeOf(member));
  return { table: member.name.slice(DATABASE_MEMBERS.length), rows: rows.toString() };
}
