import { sql, type Migration } from 'kysely';

// The tables' types are with the accounts, in 0002.
const STATEMENTS = [
  `alter table accounts add column awaits_confirmation boolean not null default false, add column confirmed_by text`,
  `alter table official_requests add column state text not null default 'waiting', add column decided_by text,
     add column locked_failure bytea`,
  `create table approved_elections (election text primary key)`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
