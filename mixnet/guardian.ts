import { GUARDIAN_ROUTES } from '@tabella/shared/api/party';
import type { Running } from '@tabella/service/listen';
import { standingOf, startParty, type Party, type PartyRole, type PartySettings } from '@tabella/service/party';
import { GuardianConducts } from './guardian-conducts.ts';

function addRoutes(party: Party<GuardianConducts>): void {
  party.api.handle(GUARDIAN_ROUTES.answer, async ({ params, body }) => {
    const seat = party.seat(params.election);
    await seat.follow(body.size);
    seat.requireMemory();
    return { answers: await seat.conduct.desk.answer(body.ballots) };
  });

  party.api.handle(GUARDIAN_ROUTES.finalise, async ({ params, body }) => {
    const seat = party.seat(params.election);
    await seat.follow(body.size);
    seat.requireMemory();
    return { finalisations: body.cards.map((card) => seat.conduct.desk.finalise(card)), standing: standingOf(seat) };
  });
}

export interface GuardianSettings extends PartySettings {
  /** The guardian's own PostgreSQL, through which its workers get their batches. */
  readonly databaseUrl?: string | undefined;
}

function queueAt(url: string): PartyRole<GuardianConducts>['wrapRunner'] {
  return async (threads, self) => (await import('./queue/queue-runner.ts')).startQueueRunner({ url, self, threads });
}

export function startGuardian(settings: GuardianSettings): Promise<Running> {
  return startParty(settings, {
    role: 'guardian',
    conductFor: (seat) => new GuardianConducts(seat, settings.folder),
    addRoutes,
    wrapRunner: settings.databaseUrl ? queueAt(settings.databaseUrl) : undefined,
  });
}
