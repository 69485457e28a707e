/** Each batch's keystores and tables, as the server got them, for a server that loses them. They open with no key here. */
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { RECOVERY_ROUTES } from '@tabella/shared/api/recovery';
import type { BoardState } from '@tabella/shared/board/state';
import { newlySpent } from '@tabella/shared/casting/return-codes/spent-keystore';
import type { LockedCard } from '@tabella/shared/election/card-issuing';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import { writeDurably } from '@tabella/service/durable-file';
import type { PartyStore } from '@tabella/service/party-store';
import type { Duty } from '@tabella/service/seat';

const KEYSTORE_KEY = '"keystore":"';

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

/** Where each card's keystore stands in a batch's file, which is ASCII. */
function keystorePlaces(path: string): Map<string, { position: number; length: number }> {
  const text = readFileSync(path, 'latin1');
  let position = 0;
  return new Map(
    (JSON.parse(text) as LockedCard[]).map(({ id, keystore }) => {
      position = text.indexOf(KEYSTORE_KEY, position) + KEYSTORE_KEY.length;
      return [id, { position, length: keystore.length }];
    }),
  );
}

/**
 * Blanks the keystore that holds `k` once a card can vote no more. It overwrites in place, since a batch has megabytes.
 * A write that a crash tears leaves base64 all the same, and the next start makes it again.
 */
export class SpentKeystores {
  readonly #store: PartyStore;
  readonly #election: string;
  readonly #blanked = new Set<string>();
  readonly #places = new Map<string, ReturnType<typeof keystorePlaces>>();

  constructor(store: PartyStore, election: string) {
    this.#store = store;
    this.#election = election;
  }

  duties(state: BoardState): Duty[] {
    const byBatch = new Map<string, string[]>();
    for (const id of newlySpent(state, this.#blanked)) {
      const { cardList } = present(state.cards.get(id), 'a spent card').batch;
      byBatch
        .set(cardList, byBatch.get(cardList) ?? [])
        .get(cardList)
        ?.push(id);
    }
    const run = async (): Promise<void> => {
      for (const [cardList, ids] of byBatch) await this.#blank(pathOf(this.#store, this.#election, cardList), ids);
    };
    return byBatch.size > 0 ? [{ name: 'erase spent keystores', run }] : [];
  }

  async #blank(path: string, ids: readonly string[]): Promise<void> {
    if (existsSync(path)) {
      const places = this.#places.get(path) ?? keystorePlaces(path);
      this.#places.set(path, places);
      const file = await open(path, 'r+');
      try {
        for (const { position, length } of ids.flatMap((id) => places.get(id) ?? []))
          await file.write('A'.repeat(length), position);
        await file.datasync();
      } finally {
        await file.close();
      }
    }
    for (const id of ids) this.#blanked.add(id);
  }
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
