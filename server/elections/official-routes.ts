/** What officials do with an election, from its key ceremony to its count. */
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { REGISTRAR_ROUTES } from '@tabella/shared/api/registrar';
import type { UnsignedEntry } from '@tabella/shared/board/entries';
import { restoredTooLate } from '@tabella/shared/board/restorations';
import type { BoardState } from '@tabella/shared/board/state';
import type { Clock } from '@tabella/shared/clock';
import { statusOf } from '@tabella/shared/protocol/status';
import { accepted, refuse, type Refusal } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import type { Api } from '@tabella/service/api';
import { standingOf } from '../parties/visits.ts';
import { consentEntry, withholdingEntry } from './consent-entries.ts';
import type { Elections } from './elections.ts';

const messageOf = (error: unknown): string | null => (error instanceof Error ? error.message.slice(0, 500) : null);

export function addOfficialRoutes(api: Api, elections: Elections, clock: Clock): void {
  const now = (): string => toInstant(clock.now());
  const post = async (
    params: { election: string },
    decide: (state: BoardState) => UnsignedEntry | Refusal | undefined,
  ): Promise<Record<string, never>> => {
    await (await elections.get(params.election)).board.post(decide);
    return {};
  };

  api.handle(OFFICIAL_ROUTES.oversee, async ({ params }) => {
    const { board, parties, cards, scheduler } = await elections.current(params.election);
    const issuing = await parties
      .get('registrar')
      .ask((call) => call(REGISTRAR_ROUTES.issuing, params))
      .catch(() => null);
    return {
      issuing,
      countFault: board.state.result ? null : messageOf([...scheduler.tallyErrors.values()][0]),
      unconfirmed: Math.max(0, (await cards.countSent()) - board.state.ballots.size),
      status: statusOf(board.state),
      parties: [
        ...parties.all.map(({ party: { id, name }, reachable, status: { waiting, fault } }) => ({
          id,
          name,
          reachable,
          waiting,
          fault,
        })),
        ...((await parties.visitors?.look()) ?? []).map(({ id, name, visit }) => ({ id, name, ...standingOf(visit) })),
      ],
    };
  });

  api.handle(OFFICIAL_ROUTES.open, async ({ params }) => {
    const { board, ballotBox } = await elections.current(params.election);
    if (!board.state.openedAt) accepted(await ballotBox.checkReady?.());
    return post(params, (state) => {
      if (state.closed) return refuse('closed', 'Voting has closed, and cannot open again.');
      return state.openedAt ? undefined : { type: 'opened', body: { at: now() } };
    });
  });

  api.handle(OFFICIAL_ROUTES.extend, ({ params, body }) =>
    post(params, (state) => {
      if (state.closesAt === body.closesAt || state.extension?.closesAt === body.closesAt) return undefined;
      const inTime = now() < state.closesAt || (restoredTooLate(state) && now() < body.closesAt);
      return inTime ? { type: 'extension', body } : refuse('closed', 'The closing time has passed.');
    }),
  );

  api.handle(OFFICIAL_ROUTES.close, ({ params }) =>
    post(params, (state) => (state.closed ? undefined : { type: 'closed', body: { at: now(), byOfficial: true } })),
  );

  api.handle(OFFICIAL_ROUTES.consent, ({ params, body }) => post(params, (state) => consentEntry(state, body)));

  api.handle(OFFICIAL_ROUTES.withhold, ({ params, body }) =>
    post(params, (state) => withholdingEntry(state, body.list)),
  );
}
