/** A real OpenID Connect provider, whose login page takes anyone's word. It is another site than 127.0.0.1. */
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { callbackAddress } from '@tabella/shared/api/sign-on';

const LOGIN_PAGE = '<form method="post"><label>User <input name="user"></label><button>Log in</button></form>';
const LIFETIMES = ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'];

async function interact(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
  const accountId = new URLSearchParams(await text(request)).get('user');
  if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/** The user `x` has the address `x@example.org`. It is verified unless the name begins with "unverified". */
export async function startProvider(origin) {
  const server = createServer().listen(0, 'localhost');
  await once(server, 'listening');
  const issuer = `http://localhost:${server.address().port}`;
  const client = { clientId: 'tabella', clientSecret: 'the secret of the client' };
  const provider = new Provider(issuer, {
    clients: [
      { client_id: client.clientId, client_secret: client.clientSecret, redirect_uris: [callbackAddress(origin)] },
    ],
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['only for tests'] },
    claims: { email: ['email', 'email_verified'] },
    ttl: Object.fromEntries(LIFETIMES.map((kind) => [kind, 600])),
    // Its own pages would load a font from the internet.
    features: { devInteractions: { enabled: false } },
    renderError: (context, { error }) => void (context.body = error),
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.org`, email_verified: !sub.startsWith('unverified') }),
    }),
  });
  const answer = provider.callback();
  server.on('request', (request, response) =>
    request.url.startsWith('/interaction/') ? interact(provider, request, response) : answer(request, response),
  );
  return { issuer, ...client, stop: () => server.close().closeAllConnections() };
}

export async function logInAtProvider(page, user) {
  await page.getByLabel('User').fill(user);
  await page.getByRole('button', { name: 'Log in' }).click();
}
