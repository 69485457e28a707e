/** An administrator's setting of the provider. */
import { SIGN_ON_ROUTES, type Provider } from '@tabella/shared/api/sign-on';
import { phaseOf } from '@tabella/shared/board/state';
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import { changeAccounts, type AccountDb } from '../accounts/account-store.ts';
import type { Board } from '../board/board.ts';
import { discover, type Providers } from './providers.ts';

const LOOPBACK = ['127.0.0.1', '[::1]', 'localhost'];

function checkIssuer({ issuer }: Provider, oneMachine: boolean): void {
  const { protocol, hostname, pathname, username, password, search, hash } = new URL(issuer);
  if (protocol !== 'https:' && !(oneMachine && LOOPBACK.includes(hostname)))
    fail('malformed', 'The issuer’s address must begin with https://.');
  // Given the document's own address, the library would believe whichever issuer that names.
  if (username || password || search || hash || pathname.includes('/.well-known/'))
    fail('malformed', 'Give the issuer’s own address: without /.well-known/…, a user name or a query.');
}

interface Needs {
  readonly db: AccountDb;
  readonly providers: Providers;
  readonly oneMachine: boolean;
  readonly elections: { unfinished(): Promise<readonly { board: Board }[]> };
}

export function addProviderRoutes(api: Api, { db, providers, oneMachine, elections }: Needs): void {
  api.handle(SIGN_ON_ROUTES.provider, async () => {
    const settings = await providers.settings();
    if (!settings) return { provider: null };
    const { clientSecret, ...provider } = settings;
    return { provider };
  });

  api.handle(SIGN_ON_ROUTES.setProvider, async ({ body }) => {
    checkIssuer(body, oneMachine);
    const before = await providers.settings();
    // The stored secret never goes to another address.
    const kept = before?.issuer === body.issuer && before.clientId === body.clientId ? before.clientSecret : undefined;
    const settings = {
      ...body,
      clientSecret: body.clientSecret ?? kept ?? fail('malformed', 'Enter the client secret.'),
    };
    await discover(settings);
    await changeAccounts(db, (inside) => providers.replace(inside, settings));
    return {};
  });

  api.handle(SIGN_ON_ROUTES.removeProvider, async () => {
    for (const {
      board: { id, state },
    } of await elections.unfinished()) {
      if (state.manifest.secondFactor === 'sign-on' && ['ceremony', 'ready', 'open'].includes(phaseOf(state)))
        fail('conflict', `Voters of the election ${id} need single sign-on until it closes.`);
    }
    await changeAccounts(db, (inside) => providers.replace(inside, undefined));
    return {};
  });
}
