import { createClient } from '@tabella/shared/api/client';
import {
  GUARDIAN_VISIT_ROUTES,
  readInvitationLink,
  type GuardianInvitation,
  type InvitationLink,
} from '@tabella/shared/api/guardians';
import { fail, RefusedError } from '@tabella/shared/refusal';
import type { VisitEnvironment } from './environment.ts';
import { ERRORS } from './texts.ts';

export interface Invitation extends GuardianInvitation {
  readonly link: InvitationLink;
}

export const isRefused = (error: unknown, ...codes: RefusedError['refusal']['refused'][]): boolean =>
  error instanceof RefusedError && codes.includes(error.refusal.refused);

/** Takes the link as it was pasted, and gives an invitation that nobody has used. */
export async function readInvitation(
  pasted: string,
  { connect }: Pick<VisitEnvironment, 'connect'>,
): Promise<Invitation> {
  // Mail programs break long lines, and put links in angle brackets.
  const link = readInvitationLink(pasted.replace(/[\s<>]/g, '')) ?? fail('malformed', ERRORS.notALink);
  const { server, election, token } = link;
  const found = await createClient(connect(server))(GUARDIAN_VISIT_ROUTES.invitation, { election }, { token }).catch(
    (error: unknown) => {
      if (isRefused(error, 'unavailable')) fail('unavailable', ERRORS.unreachable(server));
      if (isRefused(error, 'not-found')) fail('not-found', ERRORS.unknownInvitation);
      throw error;
    },
  );
  return found.keys ? fail('conflict', ERRORS.usedInvitation) : { ...found, link };
}
