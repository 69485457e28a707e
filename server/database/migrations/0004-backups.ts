import { sql, type Migration } from 'kysely';

export interface BackupTables {
  /** Boards that are known to have been set back, until they have caught up from the other parties. */
  restored_boards: { election: string };
}

const STATEMENTS = [
  `create table backup_plan (
     only_row boolean primary key default true check (only_row),
     lock text not null, every_hours integer not null, keep integer not null)`,
  `create table restored_boards (election text primary key references elections)`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
