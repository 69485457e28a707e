/** What the server and the registrar share of OpenID Connect. */
import type * as OpenId from 'openid-client';
import type { Clock } from '@tabella/shared/clock';
import { fail, messageOf } from '@tabella/shared/refusal';

export interface OpenIdClient {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string;
}

const TIMEOUT_SECONDS = 10;
const DISCOVER_EVERY_MS = 3_600_000;
const LOOPBACK = ['127.0.0.1', '[::1]', 'localhost'];

// Most installations never need it.
export const openIdLibrary = (): Promise<typeof OpenId> => import('openid-client');

export function checkIssuer(issuer: string, { allowLoopback }: { allowLoopback: boolean }): void {
  const { protocol, hostname, pathname, username, password, search, hash } = new URL(issuer);
  if (protocol !== 'https:' && !(allowLoopback && LOOPBACK.includes(hostname)))
    fail('malformed', 'The issuer’s address must begin with https://.');
  // Given the document's own address, the library would believe whichever issuer that names.
  if (username || password || search || hash || pathname.includes('/.well-known/'))
    fail('malformed', 'Give the issuer’s own address: without /.well-known/…, a user name or a query.');
}

/** The stored secret never goes to another address. */
export function secretFor(
  { issuer, clientId, clientSecret }: Omit<OpenIdClient, 'clientSecret'> & { clientSecret?: string | undefined },
  stored: OpenIdClient | undefined,
): string {
  const kept = stored?.issuer === issuer && stored.clientId === clientId ? stored.clientSecret : undefined;
  return clientSecret ?? kept ?? fail('malformed', 'Enter the client secret.');
}

/** With this configuration the library checks each ID token's signature too, against the provider's own keys. */
export async function discover({ issuer, clientId, clientSecret }: OpenIdClient): Promise<OpenId.Configuration> {
  const oidc = await openIdLibrary();
  const url = new URL(issuer);
  const execute = [oidc.enableNonRepudiationChecks, ...(url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [])];
  // The standard's default is Basic, and some providers offer only the other way.
  const authenticate: ReturnType<typeof oidc.ClientSecretBasic> = (server, ...rest) => {
    const basic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (basic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(clientSecret)(server, ...rest);
  };
  return oidc
    .discovery(url, clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS })
    .catch((error: unknown) =>
      fail('unavailable', `${issuer} does not answer as an OpenID Connect issuer: ${messageOf(error)}.`),
    );
}

/** Asks each provider once an hour, and again after a failure. */
export class Discoveries {
  readonly #clock: Clock;
  readonly #known = new Map<string, { until: number; configuration: Promise<OpenId.Configuration> }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  of(client: OpenIdClient): Promise<OpenId.Configuration> {
    const now = this.#clock.elapsed();
    for (const [key, { until }] of this.#known) if (until < now) this.#known.delete(key);
    const key = JSON.stringify([client.issuer, client.clientId, client.clientSecret]);
    const known = this.#known.get(key) ?? { until: now + DISCOVER_EVERY_MS, configuration: discover(client) };
    this.#known.set(key, known);
    known.configuration.catch(() => (known.until = -Infinity));
    return known.configuration;
  }
}

/** The claims among which `name` is, if anywhere: some providers keep it out of the ID token. */
export async function claimsWith(
  name: string,
  configuration: OpenId.Configuration,
  idToken: OpenId.IDToken,
  accessToken: string,
): Promise<Record<string, unknown>> {
  if (name in idToken || !configuration.serverMetadata().userinfo_endpoint) return idToken;
  return (await openIdLibrary()).fetchUserInfo(configuration, accessToken, idToken.sub);
}

/** A claim's value, if it could be a voter's id or address. */
export function claimText(value: unknown): string | undefined {
  return typeof value === 'number' || (typeof value === 'string' && value.length <= 254) ? String(value) : undefined;
}
