/** An auditor's own route. Only the server calls it. */
import * as z from 'zod';
import { Count } from '../schema.ts';
import { InElection } from './params.ts';
import type { Route } from './route.ts';

export const AUDITOR_ROUTES = {
  /** For exactly this size, however far the auditor has read, so that all auditors sign one checkpoint. */
  cosign: {
    method: 'POST',
    path: '/elections/:election/cosignatures',
    access: 'authority',
    params: InElection,
    body: z.strictObject({ size: Count.min(1) }),
    response: z.object({ cosignature: z.string().max(500) }),
  },
} as const satisfies Record<string, Route>;
