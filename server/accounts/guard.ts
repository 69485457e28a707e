import type { Api, Interceptor } from '@tabella/service/api';
import type { AccountContext } from './context.ts';
import { logged, loggedWords } from './log.ts';

/** Every route for officials passes through here: the guard, the log, and then `intercept`. */
export function guardOfficials(api: Api, { db, sessions, clock }: AccountContext, intercept: Interceptor): void {
  api.guard(
    'official',
    (request, route) => sessions.guard(request, route),
    (route, call, proceed) => {
      const what = loggedWords(route, call);
      const run = (): Promise<unknown> => intercept(route, call, proceed);
      const election = call.params.election as string | undefined;
      return what === undefined ? run() : logged(db, clock, { who: call.caller.id, what, election }, run);
    },
  );
}
