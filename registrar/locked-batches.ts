/** Each batch's keystores and tables, as the server got them, for a server that loses them. They open with no key here. */
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Api } from '@tabella/service/api';
import { writeDurably } from '@tabella/service/durable-file';
import type { PartyStore } from '@tabella/service/party-store';
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import type { LockedCard } from '@tabella/shared/election/card-issuing';
import { fail } from '@tabella/shared/refusal';

// Files, since together they reach a gigabyte, and the store is mapped into memory.
const folderIn = (store: PartyStore): string => join(store.folder, 'locked-batches');
const pathOf = (store: PartyStore, election: string, cardList: string): string =>
  join(folderIn(store), `${election}.${cardList}.json`);

export function keepBatch(store: PartyStore, election: string, cardList: string, cards: readonly LockedCard[]): void {
  writeDurably(pathOf(store, election, cardList), JSON.stringify(cards));
}

export function readBatch(store: PartyStore, election: string, cardList: string): LockedCard[] {
  const path = pathOf(store, election, cardList);
  if (!existsSync(path)) fail('not-found', 'The registrar no longer holds that batch.');
  return JSON.parse(readFileSync(path, 'utf8')) as LockedCard[];
}

export function dropBatches(store: PartyStore, election: string): void {
  const folder = folderIn(store);
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (name.startsWith(`${election}.`)) rmSync(join(folder, name));
}

export function serveBatches(api: Api, store: PartyStore): void {
  api.handle(RECOVERY_ROUTES.lockedCards, ({ params: { election, blob } }) => ({
    cards: readBatch(store, election, blob),
  }));
}
