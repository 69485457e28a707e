import { sql, type Generated, type Migration } from 'kysely';

export interface DraftTables {
  /** `content` is a `Draft` as JSON, and `rehearsal` the id of its latest one. */
  drafts: {
    id: string;
    revision: string;
    title: string;
    content: string;
    saved_at: string;
    saved_by: string;
    rehearsal: string | null;
  };
  /** `archived` is the election's last `ElectionSummary` as JSON, so that a list needs none of its board. */
  elections: { rehearsal: Generated<boolean>; archived: string | null };
  /** The server's latest check of each record. `state` is a `VerificationRun` as JSON. */
  verifications: { election: string; state: string; noted_at: string };
}

const STATEMENTS = [
  `create table drafts (
     id text primary key, revision text not null, title text not null, content text not null,
     saved_at text not null, saved_by text not null, rehearsal text)`,
  `alter table elections add rehearsal boolean not null default false, add archived text`,
  `create table verifications (election text primary key references elections, state text not null, noted_at text not null)`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
