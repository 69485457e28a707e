/** The running registrar notes where voters reach the server, so that its operator's commands print the same address. */
import type { Database } from 'lmdb';
import type { PartyStore } from '@tabella/service/party-store';
import { fail } from '@tabella/shared/refusal';

const settingsIn = (store: PartyStore): Database<string, string> => store.table('settings');

export function notePublicUrl(store: PartyStore, url: string): void {
  settingsIn(store).putSync('public-url', url);
}

export function publicUrlIn(store: PartyStore): string {
  return settingsIn(store).get('public-url') ?? fail('not-found', 'This registrar has never run.');
}
