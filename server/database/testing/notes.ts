import { sql } from 'kysely';

export const migration = (text) => ({ up: (db) => sql.raw(text).execute(db) });

export const migrations = {
  '001-notes': migration('create table notes (id int8 primary key, body bytea, at timestamptz, extra jsonb)'),
};

export const noteIds = async (db) =>
  (await db.selectFrom('notes').select('id').orderBy('id').execute()).map(({ id }) => id);
