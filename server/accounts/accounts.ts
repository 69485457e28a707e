/** Officials' accounts. Every route for officials passes through here: guard, log, and a second official. */
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import type { ServerContext } from '../context.ts';
import { accountTablesOf } from '../database/schema.ts';
import { Providers } from '../sign-on/providers.ts';
import { addSignOnRoutes } from '../sign-on/routes.ts';
import type { AccountContext } from './context.ts';
import { addEntryRoutes, setupToken } from './entry-routes.ts';
import { logged, loggedWords } from './log.ts';
import { addOwnRoutes } from './own-routes.ts';
import { Passwords } from './passwords.ts';
import { actOf } from './powers.ts';
import { addRequestRoutes } from './request-routes.ts';
import { RequestStore } from './request-store.ts';
import { secretsOf } from './secrets.ts';
import { Sessions } from './sessions.ts';
import { addTeamRoutes } from './team-routes.ts';
import { TwoOfficials } from './two-officials.ts';

/** Guesses at it are not limited, so its length must carry the strength. */
const MIN_TOKEN_LENGTH = 32;
const TIDY_EVERY_MS = 3_600_000;

export interface Accounts {
  setupToken(): Promise<string | undefined>;
  stop(): void;
}

export function addAccounts(api: Api, server: ServerContext, apiToken: string): Accounts {
  if (apiToken.length < MIN_TOKEN_LENGTH)
    fail(
      'malformed',
      `The API token must have at least ${MIN_TOKEN_LENGTH} characters. Remove its file to have one made.`,
    );
  const [db, secrets] = [accountTablesOf(server.db), secretsOf(server.self)];
  const context: AccountContext = {
    db,
    secrets,
    sessions: new Sessions(db, secrets, apiToken),
    passwords: new Passwords(),
    providers: new Providers(db, secrets),
  };
  const requests = new RequestStore(db, secrets);
  const twoOfficials = new TwoOfficials(api, db, requests, server);
  api.takesTwoOfficials = (route) => actOf(route) !== undefined;

  api.guard(
    'official',
    (request, route) => context.sessions.guard(request, route),
    (route, call, proceed) => {
      const what = loggedWords(route, call);
      const run = (): Promise<unknown> => twoOfficials.intercept(route, call, proceed);
      const election = call.params.election as string | undefined;
      return what === undefined ? run() : logged(db, { who: call.caller.id, what, election }, run);
    },
  );
  for (const addRoutes of [addEntryRoutes, addOwnRoutes, addTeamRoutes]) addRoutes(api, context);
  addSignOnRoutes(api, context, server);
  addRequestRoutes(api, server, requests, twoOfficials);

  const tidy = setInterval(() => requests.forgetOld().catch(() => undefined), TIDY_EVERY_MS);
  return { setupToken: () => setupToken(context), stop: () => clearInterval(tidy) };
}
