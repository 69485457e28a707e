/** Each batch's keystores and tables, as the server got them, for a server that loses them. They open with no key here. */
import type { Database } from 'lmdb';
import type { Api } from '@tabella/service/api';
import type { PartyStore } from '@tabella/service/party-store';
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import type { LockedCard } from '@tabella/shared/election/card-issuing';
import { fail } from '@tabella/shared/refusal';

const batchesIn = (store: PartyStore): Database<LockedCard[], [election: string, cardList: string]> =>
  store.table('locked-batches');

export async function keepBatch(
  store: PartyStore,
  election: string,
  cardList: string,
  cards: LockedCard[],
): Promise<void> {
  const batches = batchesIn(store);
  await store.write(() => batches.putSync([election, cardList], cards));
}

export async function dropBatches(store: PartyStore, election: string): Promise<void> {
  const batches = batchesIn(store);
  const range = { start: [election, '0'], end: [election, 'g'] };
  await store.write(() => [...batches.getKeys(range)].forEach((key) => batches.removeSync(key)));
}

export function serveBatches(api: Api, store: PartyStore): void {
  api.handle(RECOVERY_ROUTES.lockedCards, ({ params: { election, blob } }) => ({
    cards: batchesIn(store).get([election, blob]) ?? fail('not-found', 'The registrar no longer holds that batch.'),
  }));
}
