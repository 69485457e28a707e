/** The server's routes by which officials manage and watch each other: accounts, the log, and a second official's approval. */
import * as z from 'zod';
import { Id, Instant } from '../schema.ts';
import { AccountName } from './account.ts';
import { InElection, NumberParam } from './params.ts';
import { AccountRole } from './roles.ts';
import { Done, NoParams, type Route } from './route.ts';

export const MOST_ACCOUNTS = 500;
export const INVITATION_DAYS = 7;
export const LOG_PAGE = 50;
/** An account that came after an election counts in it only after this time, in which others can notice it. */
export const NEWCOMER_HOURS = 48;
export const REQUEST_HOURS = 24;

export const Member = z.object({
  name: z.string(),
  role: AccountRole,
  /** `invited` has a link that works, and `lapsed` one that has run out. */
  state: z.enum(['active', 'invited', 'lapsed', 'disabled']),
  hasAuthenticator: z.boolean(),
  signsOn: z.boolean(),
  lastSignIn: Instant.nullable(),
});
export type Member = z.infer<typeof Member>;

export const LogEntry = z.object({
  number: z.int(),
  at: Instant,
  who: z.string(),
  what: z.string(),
  election: z.string().nullable(),
  /** `done`, or the code of a refusal. Null if it is under way, or the server stopped before it knew. */
  outcome: z.string().nullable(),
});
export type LogEntry = z.infer<typeof LogEntry>;

/** `running`: approved, and not known to have finished. `granted`: whoever asked may now make the call themselves. */
export const RequestState = z.enum(['waiting', 'running', 'granted', 'failed', 'declined']);
export type RequestState = z.infer<typeof RequestState>;

export const Approvals = z.object({
  requests: z.array(
    z.object({
      id: z.uuid(),
      askedBy: z.string(),
      at: Instant,
      /** Null for an observer, since it can name voters. */
      what: z.string().nullable(),
    }),
  ),
  /** Who may ask and approve. `countsFrom` is null unless that is still to come. */
  officials: z.array(z.object({ name: z.string(), admittedBy: z.string().nullable(), countsFrom: Instant.nullable() })),
});
export type Approvals = z.infer<typeof Approvals>;

const Invitation = z.object({ token: z.string() });
const Named = z.strictObject({ name: AccountName });
const WithRole = Named.extend({ role: AccountRole });
type Named = z.infer<typeof Named>;
type WithRole = z.infer<typeof WithRole>;

const read = { method: 'GET', access: 'official' } as const;
const manage = { method: 'POST', access: 'official', role: 'administrator', params: NoParams, response: Done } as const;
const decide = {
  ...manage,
  role: 'official',
  params: InElection.extend({ request: z.uuid() }),
  body: Done,
} as const;

export const TEAM_ROUTES = {
  members: {
    ...read,
    path: '/official/accounts',
    role: 'administrator',
    params: NoParams,
    response: z.object({ members: z.array(Member) }),
  },
  invite: {
    ...manage,
    path: '/official/accounts',
    logged: ({ name, role }: WithRole) => `Invited ${name} as ${role}`,
    body: WithRole,
    response: Invitation,
  },
  /** For a lost password or phone. Every other way into the account ends at once. */
  inviteAgain: {
    ...manage,
    path: '/official/accounts/link',
    logged: ({ name }: Named) => `Reset the account of ${name} with a new link`,
    body: Named,
    response: Invitation,
  },
  setRole: {
    ...manage,
    path: '/official/accounts/role',
    logged: ({ name, role }: WithRole) => `Gave ${name} the role of ${role}`,
    body: WithRole,
  },
  setDisabled: {
    ...manage,
    path: '/official/accounts/disabled',
    logged: ({ name, disabled }: Named & { disabled: boolean }) =>
      `${disabled ? 'Disabled' : 'Enabled'} the account of ${name}`,
    body: Named.extend({ disabled: z.boolean() }),
  },
  /** Newest first. An entry matches if it holds every word of `search`. */
  log: {
    ...read,
    path: '/official/log',
    role: 'observer',
    params: z.object({
      search: z
        .string()
        .regex(/^\P{Cc}{0,200}$/u, 'Expected up to 200 characters on one line')
        .optional(),
      election: Id.optional(),
      before: NumberParam.optional(),
    }),
    response: z.object({ entries: z.array(LogEntry), more: z.boolean() }),
  },
  approvals: {
    ...read,
    path: '/official/elections/:election/requests',
    role: 'observer',
    params: InElection,
    response: Approvals,
  },
  /** Does what was asked. */
  approve: {
    ...decide,
    path: '/official/elections/:election/requests/:request/approval',
    logged: 'Approved a request',
  },
  /** Also for whoever asked. */
  decline: { ...decide, path: '/official/elections/:election/requests/:request/decline', logged: 'Declined a request' },
} as const satisfies Record<string, Route>;
