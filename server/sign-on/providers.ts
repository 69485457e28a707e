/** The organisation's OpenID Connect provider: its settings, and the authorization code flow with PKCE. */
import type { Configuration } from 'openid-client';
import { callbackAddress, type Provider } from '@tabella/shared/api/sign-on';
import type { Random } from '@tabella/shared/crypto/random';
import { fail } from '@tabella/shared/refusal';
import { claimsWith, claimText, Discoveries, openIdLibrary } from '@tabella/service/openid';
import { newToken, type AccountDb } from '../accounts/account-store.ts';
import type { AccountContext } from '../accounts/context.ts';
import type { Secrets } from '../accounts/secrets.ts';

export type Settings = Provider & { readonly clientSecret: string };

/** What ties the provider's answer to the browser that asked. */
export interface Flow {
  readonly issuer: string;
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface SignOnIdentity {
  readonly subject: string;
  /** The value of the claim that was asked for, unless it is missing or is an address marked as unverified. */
  readonly claim: string | undefined;
}

const PURPOSE = ['sign-on settings'];

function claimOf(claims: Record<string, unknown>, name: string): string | undefined {
  return name === 'email' && String(claims.email_verified) === 'false' ? undefined : claimText(claims[name]);
}

export class Providers {
  readonly #db: AccountDb;
  readonly #secrets: Secrets;
  readonly #discoveries: Discoveries;
  readonly #random: Random;

  constructor({ db, secrets, clock, random }: Omit<AccountContext, 'sessions' | 'passwords'>) {
    this.#discoveries = new Discoveries(clock);
    this.#random = random;
    this.#db = db;
    this.#secrets = secrets;
  }

  async settings(db = this.#db): Promise<Settings | undefined> {
    const row = await db.selectFrom('sign_on_provider').select('locked_settings').executeTakeFirst();
    return row && (this.#secrets.unlock(PURPOSE, row.locked_settings) as Settings);
  }

  /** Inside `changeAccounts`. A subject means nothing under another issuer, so then every account is disconnected. */
  async replace(db: AccountDb, settings: Settings | undefined): Promise<void> {
    if ((await this.settings(db))?.issuer !== settings?.issuer) {
      const connected = db.selectFrom('accounts').select('id').where('subject', 'is not', null);
      await db
        .deleteFrom('account_sessions')
        .where('account', 'in', connected.where('password_hash', 'is', null))
        .execute();
      await db.updateTable('accounts').set({ subject: null }).execute();
    }
    await db.deleteFrom('sign_on_provider').execute();
    if (settings)
      await db
        .insertInto('sign_on_provider')
        .values({ locked_settings: this.#secrets.lock(PURPOSE, settings) })
        .execute();
  }

  /** The provider is told to ask afresh: on a shared computer, its session may be the last person's. */
  async begin(scope: string): Promise<{ url: string; flow: Flow }> {
    const [oidc, { settings, configuration }] = await Promise.all([openIdLibrary(), this.#current()]);
    const token = (): string => newToken(this.#random);
    const flow = { issuer: settings.issuer, state: token(), nonce: token(), verifier: token() };
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: callbackAddress(settings.origin),
      scope,
      prompt: 'login',
      state: flow.state,
      nonce: flow.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(flow.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, flow };
  }

  /** Throws unless the provider vouches for someone. Its tokens are dropped here. */
  async finish(flow: Flow, query: string, asVoter: boolean): Promise<SignOnIdentity> {
    const [oidc, { settings, configuration }] = await Promise.all([openIdLibrary(), this.#current()]);
    if (flow.issuer !== settings.issuer) throw new Error('the issuer has been changed');
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(callbackAddress(settings.origin) + query), {
      expectedState: flow.state,
      expectedNonce: flow.nonce,
      pkceCodeVerifier: flow.verifier,
    });
    const claims = tokens.claims();
    if (!claims) throw new Error('there is no ID token');
    const { sub: subject } = claims;
    if (!asVoter) return { subject, claim: undefined };
    const all = await claimsWith(settings.voterClaim, configuration, claims, tokens.access_token);
    return { subject, claim: claimOf(all, settings.voterClaim) };
  }

  async #current(): Promise<{ settings: Settings; configuration: Configuration }> {
    const settings = (await this.settings()) ?? fail('not-found', 'Single sign-on is not set up.');
    return { settings, configuration: await this.#discoveries.of(settings) };
  }
}
