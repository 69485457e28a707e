import { sql, type Generated, type Migration } from 'kysely';

export interface RestoreTables {
  /** One row once the schedule was changed. */
  backup_plan: {
    only_row: Generated<boolean>;
    every_hours: number;
    keep: number;
    had_dashboard_key: Generated<boolean>;
  };
  /** One row once this database was filled from a backup, with both times as instants. */
  last_restore: { only_row: Generated<boolean>; backup_at: string; restored_at: string };
}

const STATEMENTS = [
  `create table last_restore (
     only_row boolean primary key default true check (only_row), backup_at text not null, restored_at text not null)`,
  // An administrator knows the key to that lock, so nothing may be sealed to it again.
  `alter table backup_plan drop column lock`,
  `alter table backup_plan add column had_dashboard_key boolean not null default false`,
  `update backup_plan set had_dashboard_key = true`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
