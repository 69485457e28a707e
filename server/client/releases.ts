/** The client's files, in every release that has run on this database. No byte is given out unless its hash is right. */
import { sql } from 'kysely';
import { formatList, parseList, releaseOf, sha256Of, type FileList } from '@tabella/service/client-release';
import type { Db } from '../database/schema.ts';

export interface ClientFile {
  readonly hash: string;
  readonly content: Buffer;
  gzipped?: Buffer;
}

export class Releases {
  readonly #db: Db;
  readonly #lists = new Map<string, FileList>();
  /** By hash. What is sent comes from here, so a file that is changed after its check reaches nobody. */
  readonly #files = new Map<string, ClientFile>();

  constructor(db: Db) {
    this.#db = db;
  }

  /** Stores a release, and mends whatever is damaged of it. Its list goes last, so a crash leaves no half of one. */
  async keep(list: FileList, files: ReadonlyMap<string, Buffer>): Promise<void> {
    const intact = await this.#intactAmong(list);
    for (const content of files.values()) {
      const hash = sha256Of(content);
      this.#files.set(hash, { hash, content });
      if (intact.has(hash)) continue;
      await this.#db
        .insertInto('client_files')
        .values({ hash, content })
        .onConflict((conflict) =>
          conflict.column('hash').doUpdateSet(({ ref }) => ({ content: ref('excluded.content') })),
        )
        .execute();
    }
    const row = { name: releaseOf(list), list: formatList(list) };
    await this.#db
      .insertInto('client_releases')
      .values(row)
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ list: row.list }))
      .execute();
    this.#lists.set(row.name, list);
  }

  async list(release: string): Promise<FileList | undefined> {
    const list = this.#lists.get(release) ?? (await this.#storedList(release));
    if (list) this.#lists.set(release, list);
    return list;
  }

  async file(release: string, path: string): Promise<ClientFile | undefined> {
    const hash = (await this.list(release))?.get(path);
    return hash === undefined ? undefined : this.#withHash(hash);
  }

  /** For any file but a page. Its name carries a hash of its content, so it is the same in each release that has it. */
  async asset(path: string): Promise<ClientFile | undefined> {
    const hashIn = (): string | undefined => [...this.#lists.values()].find((list) => list.has(path))?.get(path);
    if (hashIn() === undefined) {
      // It may belong to an older release, or to a replica that was upgraded first.
      for (const { name } of await this.#db.selectFrom('client_releases').select('name').execute())
        await this.list(name);
    }
    const hash = hashIn();
    return hash === undefined ? undefined : this.#withHash(hash);
  }

  /** What the database lacks of a release, or holds changed. */
  async damageTo(release: string): Promise<string[]> {
    const list = await this.#storedList(release);
    if (!list) return ['the list of files'];
    const intact = await this.#intactAmong(list);
    return [...list].flatMap(([path, hash]) => (intact.has(hash) ? [] : [path]));
  }

  async #storedList(release: string): Promise<FileList | undefined> {
    const query = this.#db.selectFrom('client_releases').select('list').where('name', '=', release);
    const { list = '' } = (await query.executeTakeFirst()) ?? {};
    return sha256Of(list) === release ? parseList(list) : undefined;
  }

  async #intactAmong(list: FileList): Promise<Set<string>> {
    const rows = await this.#db
      .selectFrom('client_files')
      .select('hash')
      .where('hash', 'in', [...list.values()])
      .where('hash', '=', sql<string>`encode(sha256(content), 'hex')`)
      .execute();
    return new Set(rows.map(({ hash }) => hash));
  }

  async #withHash(hash: string): Promise<ClientFile | undefined> {
    if (!this.#files.has(hash)) {
      const row = await this.#db
        .selectFrom('client_files')
        .select('content')
        .where('hash', '=', hash)
        .executeTakeFirst();
      if (row && sha256Of(row.content) === hash) this.#files.set(hash, { hash, content: Buffer.from(row.content) });
    }
    return this.#files.get(hash);
  }
}
