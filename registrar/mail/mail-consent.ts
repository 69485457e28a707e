/** Email protects less than paper, so outside one-machine mode the server cannot choose it: the operator must. */
import type { Waiting } from '@tabella/shared/api/party';
import type { Manifest } from '@tabella/shared/election/manifest';
import type { Consents } from '@tabella/shared/party/consents';
import { policyOf } from '../register/card-policy.ts';
import type { Register } from '../register/register.ts';

type Party = { readonly oneMachine: boolean; readonly consents: Consents };

export type MailUse = 'cards' | 'requests';

const QUESTIONS: Record<MailUse, (election: string) => string> = {
  cards: (election) =>
    `Send cards of "${election}" by email, to the addresses on its roll? An emailed card protects less than a printed one.`,
  requests: (election) =>
    `Let the voters of "${election}" replace their own card, through a link sent to their address on the roll? The new card goes there by email, and you are not asked again.`,
};

const subjectOf = (election: string, use: MailUse): string => `mail/${election}/${use}`;

export function mayMail(party: Party, manifest: Manifest, use: MailUse): boolean {
  // The consent to the roll has covered it.
  if (use === 'cards' && policyOf(manifest).mailsUnasked) return true;
  return party.oneMachine || party.consents.has(subjectOf(manifest.id, use));
}

/** What officials have asked for, and the operator has not allowed yet. */
export function mailConsents(party: Party, manifest: Manifest, { mailQueue, store }: Register): Waiting[] {
  const wanted: MailUse[] = [
    ...(mailQueue.unfinished.some(({ kind }) => kind === 'card') ? (['cards'] as const) : []),
    ...(mailQueue.allowsRequests ? (['cards', 'requests'] as const) : []),
  ];
  return [...new Set(wanted)]
    .filter((use) => !mayMail(party, manifest, use))
    .map((use) => ({ subject: subjectOf(store.electionId, use), message: QUESTIONS[use](store.electionId) }));
}
