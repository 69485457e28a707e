/** The registrar as the provider's client. It redeems the code and checks the token itself, and keeps neither. */
import type { Configuration, IDToken } from 'openid-client';
import { CARD_SIGN_ON_CALLBACK } from '@tabella/shared/api/card-sign-on';
import { API_PREFIX } from '@tabella/shared/api/route';
import { signOnChecks, type SignOnScope } from '@tabella/shared/casting/link/sign-on';
import type { Clock } from '@tabella/shared/clock';
import { fail, messageOf } from '@tabella/shared/refusal';
import { claimsWith, claimText, Discoveries, openIdLibrary } from '@tabella/service/openid';
import type { StoredProvider } from './provider-store.ts';

/** From the login at the provider until the browser is back, with room for clocks that differ. */
const FRESH_SECONDS = 300;

export const redirectAddressOf = (publicUrl: string): string =>
  new URL(API_PREFIX + CARD_SIGN_ON_CALLBACK.path, publicUrl).href;

export interface Login {
  /** The claim's value, unless it is missing or is an address that the provider has not verified. */
  readonly account: string | undefined;
  readonly hadAuthTime: boolean;
}

/** The library's messages name what is wrong and never a value. What it keeps deeper in `cause` holds the token. */
function reasonOf(error: unknown): string {
  const { cause, error: code, status } = error as { cause?: { code?: unknown }; error?: unknown; status?: unknown };
  if (code === 'invalid_client' || status === 401) return 'the provider does not accept the client’s id or secret';
  if (typeof code === 'string') return `the provider answered ${/^\w{1,60}$/.test(code) ? code : 'with an error'}`;
  return messageOf(String(cause?.code).startsWith('OAUTH_') ? cause : error);
}

const refuseLogin = (reason: string): never => fail('unauthenticated', `The sign-on was not accepted: ${reason}.`);

export class RelyingParty {
  readonly redirectAddress: string;
  readonly #clock: Clock;
  readonly #discoveries: Discoveries;
  /** Until when each login would still be fresh. */
  readonly #usedLogins = new Map<string, number>();

  constructor(publicUrl: string, clock: Clock) {
    this.redirectAddress = redirectAddressOf(publicUrl);
    this.#clock = clock;
    this.#discoveries = new Discoveries(clock);
  }

  /** The provider is told to ask afresh: on a shared computer, its session may be the last person's. */
  async pageOf(provider: StoredProvider): Promise<string> {
    const [oidc, configuration] = await Promise.all([openIdLibrary(), this.#discoveries.of(provider)]);
    return oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.redirectAddress,
      scope: provider.voterClaim === 'email' ? 'openid email' : 'openid email profile',
      prompt: 'login',
      // This is what makes a provider give `auth_time`.
      max_age: '0',
      code_challenge_method: 'S256',
    }).href;
  }

  /** Throws unless the provider vouches, just now, for whoever holds this reply key. */
  async logIn(provider: StoredProvider, scope: SignOnScope, replyKey: Uint8Array, query: string): Promise<Login> {
    const [oidc, configuration] = await Promise.all([openIdLibrary(), this.#discoveries.of(provider)]);
    const { nonce, state, verifier } = signOnChecks(scope, replyKey);
    const arrival = new URL(this.redirectAddress);
    arrival.search = query;
    const refused = (error: unknown): never => refuseLogin(reasonOf(error));
    // This checks the signature, issuer, audience, expiry and nonce.
    const tokens = await oidc
      .authorizationCodeGrant(configuration, arrival, {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      })
      .catch(refused);
    const token = tokens.claims() ?? refuseLogin('there is no ID token');
    // The library looks at it only in a token with several audiences.
    if (token.azp !== undefined && token.azp !== provider.clientId)
      refuseLogin('the token is for another client (azp)');
    this.#spendLogin(provider, configuration, scope, token);

    const claims = await claimsWith(provider.voterClaim, configuration, token, tokens.access_token).catch(refused);
    const isUnverified = provider.voterClaim === 'email' && String(claims.email_verified) !== 'true';
    const account = isUnverified ? undefined : claimText(claims[provider.voterClaim]) || undefined;
    return { account, hadAuthTime: token.auth_time !== undefined };
  }

  /** Whoever sits down next at a shared computer can take `prompt` out of the address, and ride on the last login. */
  #spendLogin(provider: StoredProvider, configuration: Configuration, scope: SignOnScope, token: IDToken): void {
    if (token.auth_time === undefined) {
      if (provider.givesAuthTime || configuration.serverMetadata().claims_supported?.includes('auth_time'))
        refuseLogin('the token lacks auth_time, which this provider can give');
      return;
    }
    const now = this.#clock.now() / 1000;
    if (Math.abs(now - token.auth_time) > FRESH_SECONDS) refuseLogin('the login is not fresh (auth_time)');
    for (const [login, until] of this.#usedLogins) {
      if (until >= now) break;
      this.#usedLogins.delete(login);
    }
    const login = JSON.stringify([scope.election, token.sub, token.auth_time]);
    if (this.#usedLogins.has(login)) refuseLogin('this login has been used already');
    this.#usedLogins.set(login, token.auth_time + FRESH_SECONDS);
  }
}
