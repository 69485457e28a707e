/** The connection to a guardian's own PostgreSQL, and its tables. Nothing in it outlives a batch. */
import { Logger as GraphileLogger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { errorCode } from '@tabella/service/durable-file';
import type { Logger } from '@tabella/service/logger';
import { isPostgresUrl, refusePostgresUrl } from '@tabella/service/postgres-url';
import { messageOf } from '@tabella/shared/refusal';

const CONNECT_TIMEOUT_MS = 5000;
/** No statement moves more than a chunk, so a longer silence means that the database is gone. */
const QUERY_TIMEOUT_MS = 15_000;

/**
 * Other tables would get a schema of another name. Unlogged tables stay out of the write-ahead log and its archives; a
 * crash empties them, and the guardian then does those batches itself. One text is one transaction.
 */
const TABLES = `
  select pg_advisory_xact_lock(hashtext('tabella_queue_1'));
  do $$ begin
    if to_regnamespace('tabella_queue_1') is not null then return; end if;
    create schema tabella_queue_1;
    create unlogged table tabella_queue_1.workers (
      id text primary key, queue text not null, threads integer not null, batches text[] not null,
      seen_at timestamptz not null);
    create unlogged table tabella_queue_1.batches (id text primary key, guardian text not null, output text);
    create unlogged table tabella_queue_1.chunks (
      batch text not null references tabella_queue_1.batches on delete cascade, parcel text not null,
      position integer not null, content bytea not null, primary key (batch, parcel, position));
    alter table tabella_queue_1.chunks alter content set storage external;
  end $$`;

/** Unheard, this event ends the process. A query that was using the connection fails by itself. */
function ignoreLostConnection(): void {}

export function connectQueue(url: string, connections: number): pg.Pool {
  if (!isPostgresUrl(url) || !URL.canParse(url.replace('@/', '@host/'))) refusePostgresUrl();
  return new pg.Pool({
    connectionString: url,
    max: connections,
    fallback_application_name: 'tabella-guardian',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  })
    .on('error', ignoreLostConnection)
    .on('connect', (client) => client.on('error', ignoreLostConnection));
}

/** What matters of it is logged in Tabella's own words. */
export function graphileLogger(log: Logger): GraphileLogger {
  return new GraphileLogger(() => (_level, message) => log.debug(message));
}

/** Guardian and workers may start in any order, and all at once. */
export async function prepareQueue(pool: pg.Pool, log: Logger): Promise<void> {
  await pool.query(TABLES);
  await runMigrations({ pgPool: pool, logger: graphileLogger(log) });
}

/** A refused connection to a name with several addresses has a code and no message. */
export function causeOf(error: unknown): string {
  return messageOf(error) || String(errorCode(error));
}
