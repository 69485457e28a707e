/** The server's routes for the organisation's OpenID Connect provider, which serves officials and voters. */
import * as z from 'zod';
import { plainText } from '../schema.ts';
import { LinkToken, Proof } from './account.ts';
import { InElection } from './params.ts';
import { API_PREFIX, Done, NoParams, Redirect, type Route } from './route.ts';

const WebAddress = z
  .url({ protocol: /^https?$/, error: 'Expected an address such as https://login.example.org' })
  .max(500);

export const Provider = z.strictObject({
  /** On the buttons. */
  name: plainText(60),
  issuer: WebAddress,
  clientId: plainText(500),
  /** The claim that holds a voter's id or email address, as on the roll. */
  voterClaim: z.string().regex(/^[\w.:/-]{1,200}$/, 'Expected the name of a claim, such as email'),
  /** Where browsers reach this server. */
  origin: WebAddress.refine((text) => URL.canParse(text) && new URL(text).origin === text, 'Expected no path'),
});
export type Provider = z.infer<typeof Provider>;

/** How a sign-on ended. It comes back in the address, after `#sign-on=`. */
export const SIGN_ON_OUTCOMES = ['done', 'failed', 'expired', 'unknown', 'taken', 'no-claim'] as const;
export type SignOnOutcome = (typeof SIGN_ON_OUTCOMES)[number];

const Departure = z.object({ url: z.string() });
const post = { method: 'POST', params: NoParams } as const;
const set = { ...post, access: 'official', role: 'administrator', response: Done } as const;
const own = { ...post, access: 'official', role: 'observer', body: Proof } as const;
const navigation = { method: 'GET', access: 'anyone', response: Redirect } as const;
const Answered = z.string().max(4000).optional();

export const SIGN_ON_ROUTES = {
  /** The client's secret is never given back. */
  provider: { ...set, method: 'GET', path: '/official/sign-on', response: z.object({ provider: Provider.nullable() }) },
  /** Asks the provider for its configuration first. The secret may be left out while issuer and client stay. */
  setProvider: {
    ...set,
    path: '/official/sign-on',
    logged: ({ issuer, voterClaim }: Provider) => `Set single sign-on to ${issuer}, with the claim ${voterClaim}`,
    body: Provider.extend({ clientSecret: z.string().min(1).max(2000).optional() }),
  },
  removeProvider: { ...set, path: '/official/sign-on/removal', logged: 'Removed single sign-on', body: Done },
  /** For an official who signs in, or who accepts an invitation in this way. */
  begin: {
    ...post,
    access: 'anyone',
    path: '/account/sign-on',
    body: z.strictObject({ invitation: LinkToken.optional() }),
    response: Departure,
  },
  connect: { ...own, path: '/account/sign-on/connection', logged: false, response: Departure },
  disconnect: { ...own, path: '/account/sign-on/removal', logged: 'Disconnected single sign-on', response: Done },
  beginAsVoter: { ...navigation, path: '/elections/:election/sign-on', params: InElection },
  callback: {
    ...navigation,
    path: '/sign-on/callback',
    params: z.object({ code: Answered, state: Answered, iss: Answered, error: Answered }),
  },
} as const satisfies Record<string, Route>;

export const callbackAddress = (origin: string): string => origin + API_PREFIX + SIGN_ON_ROUTES.callback.path;
