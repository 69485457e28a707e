/** The routes that only proxies need. An official names and ends one with a change to the roll. */
import * as z from 'zod';
import { base64 } from '../schema.ts';
import { SealedOutcome } from './card-sign-on.ts';
import { InElection } from './params.ts';
import { CardsAsPdf } from './registrar.ts';
import { Bytes, type Route } from './route.ts';

/** A member's. The server passes it to the registrar, and can read neither request nor answer. */
export const PROXY_REQUEST_ROUTE = {
  access: 'anyone',
  method: 'POST',
  path: '/elections/:election/proxy-requests',
  params: InElection,
  body: z.strictObject({ sealed: base64() }),
  response: SealedOutcome,
} as const satisfies Route;

/** A PDF with a notice for each voter who has a proxy and no email address. It holds no code. */
export const PROXY_LETTERS_ROUTE = {
  access: 'official',
  role: 'official',
  method: 'GET',
  path: '/official/elections/:election/proxy-letters',
  params: CardsAsPdf.omit({ change: true, only: true }),
  response: Bytes,
} as const satisfies Route;
