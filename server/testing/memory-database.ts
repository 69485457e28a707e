/**
 * PGlite in memory and in this thread, reached through `pg` as in production. A query needs no timer and no I/O, so a
 * test that uses it runs in the same order each time.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';
import { Kysely, PostgresDialect, type PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import { migrate } from '../database/migrate.ts';
import { optimiseOnlyHotCode, sparePath } from '../database/pglite-cluster.ts';
import { createPool } from '../database/pool.ts';
import { migrations, type Db, type Tables } from '../database/schema.ts';

/** Called around each statement that makes a change durable: one outside a transaction, or the commit of one that wrote. */
export type WriteHook = (moment: 'before' | 'after', sql: string) => void;

/** One process's use of the database. */
export interface Session {
  readonly db: Db;
  /** As a crash does: an open transaction is rolled back, and no query is answered any more. */
  cut(): void;
}

export const never = <T>(): Promise<T> => new Promise(() => undefined);

const CHANGES_NOTHING = /^\s*(select|lock|begin|start|set|rollback|commit)\b/i;

/** As much of a socket as `pg` needs. */
class DirectSocket extends Duplex {
  readonly #engine: PGlite;

  constructor(engine: PGlite) {
    super();
    this.#engine = engine;
  }

  setNoDelay(): void {}

  ref(): void {}

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const answer = this.#engine.execProtocolRawSync(Buffer.concat(chunks.map(({ chunk }) => chunk))).slice();
    process.nextTick(() => this.push(answer));
    done();
  }
}

/** Making an empty cluster takes seconds, so the first one is kept for later runs. */
async function startEngine(): Promise<PGlite> {
  optimiseOnlyHotCode();
  const kept = `${sparePath()}.tar`;
  if (existsSync(kept)) return PGlite.create({ loadDataDir: new Blob([readFileSync(kept)]) });
  const engine = await PGlite.create();
  const draft = `${kept}.${randomUUID()}`;
  mkdirSync(dirname(kept), { recursive: true });
  writeFileSync(draft, new Uint8Array(await (await engine.dumpDataDir('none')).arrayBuffer()));
  renameSync(draft, kept);
  return engine;
}

/** Engines that earlier tests have finished with. */
const idle: pg.Pool[] = [];

async function newPool(): Promise<pg.Pool> {
  const engine = await startEngine();
  const login = { host: 'pglite', user: 'postgres', database: 'postgres', ssl: false };
  return createPool({ ...login, max: 1, idleTimeoutMillis: 0, stream: () => new DirectSocket(engine) });
}

export class MemoryDatabase {
  /** For the test itself. */
  readonly db: Db;
  readonly #pool: pg.Pool;

  private constructor(pool: pg.Pool) {
    this.#pool = pool;
    this.db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  }

  /** With the server's tables, all empty. */
  static async open(): Promise<MemoryDatabase> {
    const database = new MemoryDatabase(idle.pop() ?? (await newPool()));
    await migrate(database.db, migrations);
    return database;
  }

  query(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    return this.#pool.query(text, values);
  }

  session(onWrite: WriteHook): Session {
    let isCut = false;
    let abandon = (): void => undefined;

    const connect = async (): Promise<PostgresPoolClient> => {
      const client = await this.#pool.connect();
      if (isCut) {
        client.release();
        return never();
      }
      let underWay: Promise<unknown> = Promise.resolve();
      /** What the open transaction has written, if one is open. */
      let written: string[] | undefined;
      const rollBack = (): Promise<void> => client.query('rollback').then(() => client.release());
      abandon = () => void underWay.then(rollBack, rollBack);

      async function query(sql: string, values: unknown[]): Promise<unknown> {
        if (/^(begin|start)\b/.test(sql)) written = [];
        const writes = CHANGES_NOTHING.test(sql) ? [] : [sql];
        written?.push(...writes);
        const durable = (written ? (sql === 'commit' ? written : []) : writes).join('; ');
        if (sql === 'commit' || sql === 'rollback') written = undefined;
        if (durable && !isCut) onWrite('before', durable);
        if (isCut) return never();
        const result = await (underWay = client.query(sql, values)).catch((error: unknown) =>
          isCut ? never() : Promise.reject(error as Error),
        );
        if (durable && !isCut) onWrite('after', durable);
        return isCut ? never() : result;
      }

      function release(): void {
        if (isCut) return;
        abandon = () => undefined;
        client.release();
      }
      return { query, release } as PostgresPoolClient;
    };

    return {
      db: new Kysely<Tables>({ dialect: new PostgresDialect({ pool: { connect, end: async () => undefined } }) }),
      cut() {
        if (!isCut) abandon();
        isCut = true;
      },
    };
  }

  /** Empties it, and keeps the engine for the next test. Every session must have been cut. */
  async close(): Promise<void> {
    await this.#pool.query('drop schema public cascade; create schema public');
    await this.#pool.query('checkpoint');
    idle.push(this.#pool);
  }
}
