import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import type { ServerContext } from '../context.ts';
import type { PollingStation } from './polling-station.ts';
import { SecondFactors } from './second-factor.ts';

export function addVoterRoutes(api: Api, context: ServerContext): void {
  const { elections, tokens } = context;
  const factors = new SecondFactors(context);
  const station = async (params: { election: string }): Promise<PollingStation> =>
    (await elections.current(params.election)).station;

  const codeStation = async (params: { election: string }): Promise<PollingStation> => {
    const hosted = await elections.current(params.election);
    return hosted.onionBox ? fail('malformed', 'This election has no return codes. Cast an onion.') : hosted.station;
  };

  api.guard('voter', (request) => {
    const token = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    const card = tokens.cardOf('session', String(request.params.election), token);
    return card ? { id: card } : fail('unauthenticated', 'The session is not valid, or has run out. Log in again.');
  });

  api.handle(VOTER_ROUTES.logIn, async ({ params, body, request }) => {
    const hosted = await elections.current(params.election);
    const { manifest } = hosted.board.state;
    return hosted.station.logIn(body.token, (card) => factors.check(manifest, { card, proof: body.factor, request }));
  });
  api.handle(VOTER_ROUTES.startSession, async ({ params, body }) => (await station(params)).startSession(body));
  api.handle(VOTER_ROUTES.sendBallot, async ({ params, body, caller }) => ({
    answers: await (await codeStation(params)).sendBallot(caller.id, body),
  }));
  api.handle(VOTER_ROUTES.resume, async ({ params, body, caller }) => ({
    answers: await (await codeStation(params)).resume(caller.id, body),
  }));
  api.handle(VOTER_ROUTES.confirm, async ({ params, body, caller }) =>
    (await codeStation(params)).confirm(caller.id, body),
  );
  api.handle(VOTER_ROUTES.finalisation, async ({ params, caller }) =>
    (await codeStation(params)).finalisation(caller.id),
  );
  api.handle(VOTER_ROUTES.cast, async ({ params, body, caller }) => {
    const { onionBox } = await elections.current(params.election);
    if (!onionBox) fail('malformed', 'This election takes no onions. Send a ballot for its return codes.');
    return { receipt: await onionBox.cast(caller.id, body) };
  });
}
