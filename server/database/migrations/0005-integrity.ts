import { sql, type Migration } from 'kysely';
import type { AlarmKind } from '@tabella/shared/api/alarms';

export interface IntegrityTables {
  /** Every release of the client that has run here, so that an election keeps its own through an upgrade. */
  client_releases: { name: string; list: string };
  client_files: { hash: string; content: Uint8Array };
  /** The card that first sent each `g^r`, by the hash of that power. */
  used_randomness: { election: string; power: string; card: string };
  alarms: { kind: AlarmKind; subject: string; message: string; times: number; first_at: string; last_at: string };
}

const STATEMENTS = [
  `create table client_releases (name text primary key, list text not null)`,
  `create table client_files (hash text primary key, content bytea not null)`,
  `create table used_randomness (
     election text not null, power text not null, card text not null, primary key (election, power))`,
  `create table alarms (
     kind text not null, subject text not null, message text not null, times integer not null,
     first_at text not null, last_at text not null, primary key (kind, subject))`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
