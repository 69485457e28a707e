import type { Kysely } from 'kysely';
import { connectDatabase, type Database } from './connect.ts';
import { loadTables, type Page } from './dump.ts';
import * as board from './migrations/0001-board.ts';
import * as accounts from './migrations/0002-accounts.ts';
import * as drafts from './migrations/0003-drafts.ts';
import * as backups from './migrations/0004-backups.ts';
import * as integrity from './migrations/0005-integrity.ts';
import * as receiptKeystores from './migrations/0006-receipt-keystores.ts';

export type Tables = board.BoardTables &
  accounts.AccountTables &
  accounts.SecondFactorTables &
  drafts.DraftTables &
  backups.BackupTables &
  integrity.IntegrityTables &
  receiptKeystores.ReceiptKeystoreTables;
export type Db = Kysely<Tables>;

const migrations = {
  '0001-board': board.migration,
  '0002-accounts': accounts.migration,
  '0003-drafts': drafts.migration,
  '0004-backups': backups.migration,
  '0005-integrity': integrity.migration,
  '0006-receipt-keystores': receiptKeystores.migration,
};

export function openDatabase(url: string | undefined, folder: string): Promise<Database<Tables>> {
  return connectDatabase<Tables>({ url, folder, migrations });
}

/** Fills an empty database from a dump, wholly or not at all, and notes that every board in it may be behind. */
export async function restoreDatabase(
  url: string | undefined,
  folder: string,
  pages: AsyncIterable<Page>,
): Promise<void> {
  const noteRestored = (trx: Db) =>
    trx
      .insertInto('restored_boards')
      .expression(trx.selectFrom('elections').select('id'))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  const prepare = (db: Db): Promise<void> => loadTables(db, migrations, pages, noteRestored);
  await (await connectDatabase<Tables>({ url, folder, migrations, prepare })).close();
}

/** The same connection, typed to reach the accounts alone. */
export function accountTablesOf(db: Db): Kysely<accounts.AccountTables> {
  return db as unknown as Kysely<accounts.AccountTables>;
}
