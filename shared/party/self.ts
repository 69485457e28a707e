import type * as z from 'zod';
import { PARTY_ROUTES } from '../api/party.ts';
import type { Identity } from '../crypto/identity.ts';

export const PublicIdentity = PARTY_ROUTES.identity.response;
export type PublicIdentity = z.infer<typeof PublicIdentity>;
export type Role = PublicIdentity['role'];

/** A party as it knows itself, with its secret keys. */
export interface Self extends PublicIdentity {
  readonly identity: Identity;
}
