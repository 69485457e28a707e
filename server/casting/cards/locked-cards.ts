import { concat, fromBase64Url } from '@tabella/shared/crypto/bytes';
import type { LockedCard } from '@tabella/shared/format/cards';
import type { Db } from '../../database/schema.ts';

/** All of them or none. */
export async function storeLockedCards(db: Db, election: string, cards: readonly LockedCard[]): Promise<void> {
  const rows = cards.map(({ id, tokenHash, keystore, receiptKeystore, tables, once = false }) => ({
    election,
    card: id,
    token_hash: tokenHash,
    keystore: fromBase64Url(keystore),
    receipt_keystore: receiptKeystore === undefined ? null : fromBase64Url(receiptKeystore),
    tables: concat(tables.map((table) => fromBase64Url(table))),
    once,
  }));
  if (rows.length === 0) return;
  // First, so that no crash leaves a card without them.
  const factors = cards.flatMap(({ id, factors: tags }) =>
    tags ? [{ election, card: id, tags: tags.join(' ') }] : [],
  );
  if (factors.length > 0)
    await db
      .insertInto('card_factors')
      .values(factors)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  await db
    .insertInto('locked_cards')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
