import { sql, type Migration } from 'kysely';

export interface ReceiptKeystoreTables {
  /** `keystore` is emptied once its `k` has no more use. `receipt_keystore` has no `k`, and is then served instead. */
  locked_cards: { receipt_keystore: Uint8Array | null };
}

// An archived election is not loaded at a start, so nothing else would erase these. Cards for onions have no tables, and no `k`.
const ARCHIVED = `election in (select id from elections where archived is not null)`;
const STATEMENTS = [
  `alter table locked_cards add column receipt_keystore bytea`,
  `update locked_cards set keystore = '' where length(tables) > 0 and ${ARCHIVED}`,
  `update sent_ballots set ballot = '' where ${ARCHIVED}`,
];

export const migration: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
