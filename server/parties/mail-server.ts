import { GUARDIAN_MAIL_ROUTES } from '@tabella/shared/api/guardian-mail';
import type { PartyLinks } from './links.ts';

/** The registrar says so with the letters of any election, made or not. */
export async function hasMailServer({ registrar }: PartyLinks): Promise<boolean> {
  return (await registrar.call(GUARDIAN_MAIL_ROUTES.sent, { election: 'none' })).hasMailServer;
}
