import * as z from 'zod';
import { base64 } from '../schema.ts';
import { SealedOutcome } from './card-sign-on.ts';
import { InElection } from './params.ts';
import type { Route } from './route.ts';

/** A member's request about proxies. The server passes it to the registrar, and can read neither request nor answer. */
export const PROXY_REQUEST_ROUTE = {
  access: 'anyone',
  method: 'POST',
  path: '/elections/:election/proxy-requests',
  params: InElection,
  body: z.strictObject({ sealed: base64() }),
  response: SealedOutcome,
} as const satisfies Route;
