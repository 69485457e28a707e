/** How a voter gets their card by signing on. The server passes these calls to the registrar, and can read no answer. */
import * as z from 'zod';
import { base64 } from '../schema.ts';
import { InElection } from './params.ts';
import { Redirect, type Route } from './route.ts';

/** The provider's page, with every parameter but those that follow from the reply key. */
export const SignOnPage = z.object({ url: z.url({ protocol: /^https?$/ }) });

/** What the provider sent the browser back with, and the key that the answer is sealed to. */
export const ProviderAnswer = z.strictObject({ replyKey: base64(32), query: z.string().max(8000) });
export type ProviderAnswer = z.infer<typeof ProviderAnswer>;

export const SealedOutcome = z.object({ sealed: base64() });

const ofVoter = { access: 'anyone', path: '/elections/:election/card-sign-on', params: InElection } as const;

export const CARD_SIGN_ON_ROUTES = {
  begin: { ...ofVoter, method: 'GET', response: SignOnPage },
  finish: { ...ofVoter, method: 'POST', body: ProviderAnswer, response: SealedOutcome },
} as const satisfies Record<string, Route>;

/** The redirect address. It only sends the browser on, to the page that `state` names. */
export const CARD_SIGN_ON_CALLBACK = {
  access: 'anyone',
  method: 'GET',
  path: '/card-sign-on/callback',
  params: z.object({ state: z.string().max(4000).optional() }),
  response: Redirect,
} as const satisfies Route;
