import { sql, type Generated, type Migration } from 'kysely';

export interface GuardianTables {
  /** `election` need not exist yet. The link's token follows from the server's key file, and is not stored. */
  guardian_invitations: {
    election: string;
    id: string;
    position: number;
    /** Withdrawn or replaced. The row stays, without name and address, so that its id cannot be used again. */
    ended: Generated<boolean>;
    name: string;
    email: string;
    title: string;
    language: string;
    invited_at: string;
    invited_by: string;
    /** Officials' names, as JSON. */
    link_copied_by: Generated<string>;
    /** As JSON. */
    keys: string | null;
    enrolled_at: string | null;
    file_proven_at: string | null;
    proof_asked_at: string | null;
    proof_wanted: Generated<boolean>;
    /** What the last email was about, and how many were sent about that. */
    mailed_about: string | null;
    mails: Generated<number>;
    mailed_at: string | null;
    mail_fault: string | null;
  };
  /** Each guardian's last visit, by its Ed25519 key. `status` is JSON. */
  guardian_visits: { election: string; key: string; at: string; has_left: boolean; status: string };
  /** Only for a ballot by link, whose voter is told when it was cast. It is not part of the record. */
  entries: { appended_at: string | null };
  /** By link, such a card may cast only one ballot, whatever the manifest allows. */
  locked_cards: { once: Generated<boolean> };
}

const STATEMENTS = [
  `create table guardian_invitations (
     election text not null, id text not null, position integer not null, ended boolean not null default false,
     name text not null, email text not null, title text not null, language text not null,
     invited_at text not null, invited_by text not null, link_copied_by text not null default '[]',
     keys text, enrolled_at text, file_proven_at text, proof_asked_at text, proof_wanted boolean not null default false,
     mailed_about text, mails integer not null default 0, mailed_at text, mail_fault text,
     primary key (election, id))`,
  `create table guardian_visits (
     election text not null, key text not null, at text not null, has_left boolean not null, status text not null,
     primary key (election, key))`,
  `alter table entries add column appended_at text`,
  `alter table locked_cards add column once boolean not null default false`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
