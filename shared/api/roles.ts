import * as z from 'zod';

/** From least to most. Each may do all that those before it may. */
export const ROLES = ['observer', 'official', 'administrator'] as const;
export const AccountRole = z.enum(ROLES);
export type AccountRole = z.infer<typeof AccountRole>;

export const isAtLeast = (role: AccountRole, least: AccountRole): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(least);
