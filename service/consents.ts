/** What a party's operator has approved, with a command on the party's own machine, and what waits for that. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'lmdb';
import type { Waiting } from '@tabella/shared/api/party';
import { attempt } from '@tabella/shared/crypto/attempt';
import { authorityFingerprint, type PublicKeys } from '@tabella/shared/crypto/identity';
import { writeDurably } from './durable-file.ts';
import { PublicIdentity, type Role } from './key-file.ts';
import type { PartyStore } from './party-store.ts';

/** Trust is in a key for one role, so that nobody trusted as a guardian can appear as the registrar. */
export function trustSubject(role: Role, keys: PublicKeys): string {
  return `${role}/${authorityFingerprint(keys)}`;
}

export const isTrustSubject = (subject: string): boolean =>
  /^(server|registrar|guardian|auditor)\/[0-9a-f]{64}$/.test(subject);

/** In one-machine mode, parties introduce themselves to each other through a folder that they share. */
export function publishIdentity(folder: string, { role, name, keys }: PublicIdentity): void {
  writeDurably(join(folder, `${authorityFingerprint(keys)}.json`), `${JSON.stringify({ role, name, keys })}\n`, 0o644);
}

export function subjectsIn(folder: string): string[] {
  return readdirSync(folder).flatMap((file) => {
    const found = attempt(() => PublicIdentity.parse(JSON.parse(readFileSync(join(folder, file), 'utf8'))));
    return found ? [trustSubject(found.role, found.keys)] : [];
  });
}

export class Consents {
  readonly #store: PartyStore;
  readonly #approved: Database<string, string>;
  readonly #waiting: Database<Waiting[], string>;
  readonly #trustFolder: string | undefined;
  readonly #trusted = new Set<string>();

  constructor(store: PartyStore, trustFolder?: string) {
    this.#store = store;
    this.#approved = store.table('consents');
    this.#waiting = store.table('waiting');
    this.#trustFolder = trustFolder;
  }

  has(subject: string): boolean {
    if (this.#trusted.has(subject) || this.#approved.doesExist(subject)) return true;
    if (!this.#trustFolder || !isTrustSubject(subject)) return false;
    for (const found of subjectsIn(this.#trustFolder)) this.#trusted.add(found);
    return this.#trusted.has(subject);
  }

  async approve(subject: string): Promise<void> {
    await this.#store.write(() => this.#approved.putSync(subject, new Date().toISOString()));
  }

  /** Everything that waits, for the operator's `status`. */
  waiting(): Waiting[] {
    const all = [...this.#waiting.getRange()].flatMap(({ value }) => value);
    return all.filter(
      ({ subject }, index) => !this.has(subject) && all.findIndex((other) => other.subject === subject) === index,
    );
  }

  /** Replaces what waits in one place, such as an election. */
  async setWaiting(place: string, waiting: readonly Waiting[]): Promise<void> {
    if (JSON.stringify(this.#waiting.get(place) ?? []) === JSON.stringify(waiting)) return;
    await this.#store.write(() => this.#waiting.putSync(place, [...waiting]));
  }
}
