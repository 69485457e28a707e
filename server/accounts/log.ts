/** The log of who did what. It holds no network address, no voter and no secret. */
import { sql } from 'kysely';
import type { ParamsOf, ResponseOf, Route } from '@tabella/shared/api/route';
import { LOG_PAGE, type TEAM_ROUTES } from '@tabella/shared/api/team';
import type { Clock } from '@tabella/shared/clock';
import { RefusedError } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { nameOf, type AnyCall } from '@tabella/service/api';
import { dateOn, type AccountDb } from './account-store.ts';

export interface NewLogEntry {
  readonly who: string;
  readonly what: string;
  readonly election?: string | undefined;
}

export type Arguments = Pick<AnyCall, 'params' | 'body'>;

/** Undefined for a call that is not logged. */
export function loggedWords(route: Route, { body, params }: Arguments): string | undefined {
  const { logged: words, method } = route;
  if (words === false) return undefined;
  if (typeof words === 'function') return words(body as never, params as never);
  return words ?? (method === 'GET' ? undefined : nameOf(route));
}

export async function writeLog(
  db: AccountDb,
  clock: Clock,
  entry: NewLogEntry,
  outcome: string | null = 'done',
): Promise<number> {
  const insert = db.insertInto('account_log').values({ ...entry, at: dateOn(clock), outcome });
  return (await insert.returning('number').executeTakeFirstOrThrow()).number;
}

/** The entry is durable before `run` begins, so not even a crash leaves an action without one. */
export async function logged<T>(db: AccountDb, clock: Clock, entry: NewLogEntry, run: () => Promise<T>): Promise<T> {
  const number = await writeLog(db, clock, entry, null);
  let outcome = 'done';
  try {
    return await run();
  } catch (error) {
    outcome = error instanceof RefusedError ? error.refusal.refused : 'internal';
    throw error;
  } finally {
    // The caller must learn what happened even if the log cannot. Its entry then stays without an outcome.
    await db
      .updateTable('account_log')
      .set({ outcome })
      .where('number', '=', number)
      .execute()
      .catch(() => undefined);
  }
}

export async function searchLog(
  db: AccountDb,
  { search = '', election, before }: ParamsOf<typeof TEAM_ROUTES.log>,
): Promise<ResponseOf<typeof TEAM_ROUTES.log>> {
  const text = sql`lower(concat_ws(' ', to_char(at at time zone 'UTC', 'YYYY-MM-DD'), who, what, election, outcome))`;
  let query = db.selectFrom('account_log').selectAll();
  for (const word of search.match(/\S+/g) ?? []) query = query.where(sql<boolean>`strpos(${text}, lower(${word})) > 0`);
  if (election) query = query.where('election', '=', election);
  if (before !== undefined) query = query.where('number', '<', sql<number>`${before}::bigint`);
  const rows = await query
    .orderBy('number', 'desc')
    .limit(LOG_PAGE + 1)
    .execute();
  return {
    entries: rows.slice(0, LOG_PAGE).map((row) => ({ ...row, at: toInstant(row.at.getTime()) })),
    more: rows.length > LOG_PAGE,
  };
}
