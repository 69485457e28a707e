/** An election's rule that some calls need two officials: one asks, and the call runs when another approves. */
import type { Selectable } from 'kysely';
import { isAtLeast } from '@tabella/shared/api/roles';
import type { Route } from '@tabella/shared/api/route';
import { NEWCOMER_HOURS, REQUEST_HOURS, TEAM_ROUTES, type Approvals } from '@tabella/shared/api/team';
import type { Manifest } from '@tabella/shared/election/manifest';
import { fail, RefusedError } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { nameOf, type AnyCall, type Api, type Caller } from '@tabella/service/api';
import type { AccountTables } from '../database/migrations/0002-accounts.ts';
import type { Elections } from '../elections.ts';
import { accountWith, allAccounts, canSignIn, type Account, type AccountDb } from './account-store.ts';
import type { AccountContext } from './context.ts';
import { logged, loggedWords, wordsFor, type Arguments } from './log.ts';

type Request = Selectable<AccountTables['official_requests']>;

const HOUR_MS = 3_600_000;
const MOST_REQUESTS = 100;
const MOST_CALL_LENGTH = 4_000_000;

export const actsAsOfficial = (account: Account): boolean => canSignIn(account) && isAtLeast(account.role, 'official');

/** When an account begins to count, if that is still to come. So one person cannot quickly make or take over a second. */
export function countsFrom(admittedAt: Date, createdAt: string, now = Date.now()): string | null {
  const from = admittedAt.getTime() + NEWCOMER_HOURS * HOUR_MS;
  return toInstant(admittedAt.getTime()) <= createdAt || from <= now ? null : toInstant(from);
}

export class TwoOfficials {
  readonly #api: Api;
  readonly #context: AccountContext;
  readonly #db: AccountDb;
  readonly #elections: Elections;

  constructor(api: Api, context: AccountContext, elections: Elections) {
    this.#api = api;
    this.#context = context;
    this.#db = context.db;
    this.#elections = elections;
  }

  /** Runs the call, unless it needs two and this is the first to want it. The same call by a second is an approval. */
  async intercept(route: Route, call: AnyCall, proceed: () => Promise<unknown>): Promise<unknown> {
    if (!route.twoOfficials) return proceed();
    const { manifest } = (await this.#elections.get(String(call.params.election))).board.state;
    const words = manifest.twoOfficials ? wordsFor(route.twoOfficials, call) : undefined;
    if (words === undefined) return proceed();
    const account = await this.#requireCounting(call.caller.account, manifest);
    const request = await this.#keep(route, call, words, account);
    if (request.asked_by !== account.id) return this.#carryOut(request, call, manifest);
    return fail(
      'awaits-second-official',
      `This election requires two officials. Your request waits on its page for ${REQUEST_HOURS} hours, and is carried out when another official approves it.`,
    );
  }

  addRoutes(): void {
    this.#api.handle(TEAM_ROUTES.approvals, ({ params, caller }) => this.#list(params.election, caller));
    this.#api.handle(TEAM_ROUTES.approve, async (call) => {
      const { manifest } = (await this.#elections.get(call.params.election)).board.state;
      const account = await this.#requireCounting(call.caller.account, manifest);
      const request = await this.#find(call.params);
      if (request.asked_by === account.id) fail('forbidden', 'You asked for this. Another official must approve it.');
      await this.#carryOut(request, call, manifest);
      return {};
    });
    this.#api.handle(TEAM_ROUTES.decline, async ({ params }) => {
      await this.#take(await this.#find(params));
      return {};
    });
  }

  /** A request can name voters, so none is kept longer than it can be approved. */
  async forgetOld(): Promise<void> {
    const limit = new Date(Date.now() - REQUEST_HOURS * HOUR_MS);
    await this.#db.deleteFrom('official_requests').where('asked_at', '<', limit).execute();
  }

  async #requireCounting(id: string | undefined, { createdAt }: Manifest): Promise<Account> {
    if (!id) fail('forbidden', 'This election requires two officials, and the API token counts as none.');
    const account = await accountWith(this.#db, 'id', id);
    if (!account || !actsAsOfficial(account)) fail('forbidden', 'That account is no longer an official’s.');
    const from = countsFrom(account.admitted_at, createdAt);
    if (from)
      fail('forbidden', `The account of ${account.name} is newer than this election, and counts in it from ${from}.`);
    return account;
  }

  /** Gives the request for this call: a new one, or the equal one that waits already. */
  async #keep(route: Route, { params, body }: Arguments, words: string, account: Account): Promise<Request> {
    const { secrets } = this.#context;
    const [election, call] = [String(params.election), { route: nameOf(route), params, body }];
    const text = JSON.stringify(call);
    if (text.length > MOST_CALL_LENGTH) fail('too-large', 'That is too much for one approval. Ask for it in parts.');
    const digest = secrets.mac('request', text);
    const waiting = await this.#waiting(election);
    if (waiting.length >= MOST_REQUESTS && !waiting.some((request) => request.digest === digest))
      fail('conflict', `${MOST_REQUESTS} requests wait for a second official. Have some decided first.`);
    const locked = {
      locked_words: secrets.lock(['request words', digest], words),
      locked_call: secrets.lock(['request', digest], call),
    };
    return this.#db
      .insertInto('official_requests')
      .values({ election, digest, asked_by: account.id, asked_at: new Date(), ...locked })
      .onConflict((conflict) => conflict.column('digest').doUpdateSet({ digest }))
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  async #carryOut(request: Request, approval: Omit<AnyCall, keyof Arguments>, manifest: Manifest): Promise<unknown> {
    const asker = await this.#requireCounting(request.asked_by, manifest);
    const stored = this.#context.secrets.unlock(['request', request.digest], request.locked_call);
    const { route: name, ...call } = stored as Arguments & { route: string };
    const { route, handler } =
      this.#api.registered(name) ?? fail('not-found', 'This version cannot do that. Ask again.');
    await this.#take(request);
    const what = `${loggedWords(route, call) ?? name}, as ${asker.name} asked`;
    return logged(this.#db, { who: approval.caller.id, what, election: manifest.id }, async () =>
      handler({ ...approval, ...call }),
    ).catch(async (error: unknown) => {
      // After an outage it can be approved again, which is harmless even if it had its effect.
      if (error instanceof RefusedError && error.refusal.refused === 'unavailable')
        await this.#db
          .insertInto('official_requests')
          .values(request)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      throw error;
    });
  }

  async #find({ election, request }: { election: string; request: string }): Promise<Request> {
    await this.forgetOld();
    const query = this.#db.selectFrom('official_requests').where('election', '=', election).where('id', '=', request);
    return (await query.selectAll().executeTakeFirst()) ?? gone();
  }

  /** Of an approval and a refusal at the same moment, one gets it. */
  async #take({ id }: Request): Promise<void> {
    if (!(await this.#db.deleteFrom('official_requests').where('id', '=', id).returning('id').executeTakeFirst()))
      gone();
  }

  async #waiting(election: string) {
    await this.forgetOld();
    return this.#db
      .selectFrom('official_requests as request')
      .innerJoin('accounts', 'accounts.id', 'request.asked_by')
      .select(['request.id', 'digest', 'name', 'asked_at', 'locked_words'])
      .where('election', '=', election)
      .orderBy('asked_at')
      .execute();
  }

  async #list(election: string, caller: Caller): Promise<Approvals> {
    const { createdAt } = (await this.#elections.get(election)).board.state.manifest;
    const mayRead = isAtLeast(caller.role ?? 'observer', 'official');
    return {
      requests: (await this.#waiting(election)).map(({ id, digest, name, asked_at, locked_words }) => ({
        id,
        askedBy: name,
        at: toInstant(asked_at.getTime()),
        what: mayRead ? (this.#context.secrets.unlock(['request words', digest], locked_words) as string) : null,
      })),
      officials: (await allAccounts(this.#db)).filter(actsAsOfficial).map(({ name, admitted_at, admitted_by }) => ({
        name,
        admittedBy: admitted_by,
        countsFrom: countsFrom(admitted_at, createdAt),
      })),
    };
  }
}

function gone(): never {
  return fail('not-found', 'This request has been decided already, or has run out.');
}
