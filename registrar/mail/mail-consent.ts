/** Email protects less than paper, so outside one-machine mode the server cannot choose it: the operator must. */
import type { Waiting } from '@tabella/shared/api/party';
import type { Consents } from '@tabella/shared/party/consents';
import type { Register } from '../register/register.ts';

export type MailUse = 'cards' | 'requests';

const QUESTIONS: Record<MailUse, (election: string) => string> = {
  cards: (election) =>
    `Send cards of "${election}" by email, to the addresses on its roll? An emailed card protects less than a printed one.`,
  requests: (election) =>
    `Let the voters of "${election}" replace their own card, through a link sent to their address on the roll? The new card goes there by email, and you are not asked again.`,
};

const subjectOf = (election: string, use: MailUse): string => `mail/${election}/${use}`;

export function mayMail(party: { oneMachine: boolean; consents: Consents }, election: string, use: MailUse): boolean {
  return party.oneMachine || party.consents.has(subjectOf(election, use));
}

/** What officials have asked for, and the operator has not allowed yet. */
export function mailConsents(
  party: { oneMachine: boolean; consents: Consents },
  { mailQueue, store }: Register,
): Waiting[] {
  const wanted: MailUse[] = [
    ...(mailQueue.unfinished.some(({ kind }) => kind === 'card') ? (['cards'] as const) : []),
    ...(mailQueue.allowsRequests ? (['cards', 'requests'] as const) : []),
  ];
  return [...new Set(wanted)]
    .filter((use) => !mayMail(party, store.electionId, use))
    .map((use) => ({ subject: subjectOf(store.electionId, use), message: QUESTIONS[use](store.electionId) }));
}
