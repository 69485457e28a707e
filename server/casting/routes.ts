import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { fail } from '@tabella/shared/refusal';
import type { Api } from '@tabella/service/api';
import type { Board } from '../board/board.ts';
import type { CardLogin } from './cards/card-login.ts';
import type { SecondFactors } from './cards/second-factor.ts';
import type { VoterTokens } from './cards/tokens.ts';
import type { BallotBox } from './scheme.ts';
import { CASTINGS } from './schemes.ts';

interface Needs {
  readonly elections: { current(id: string): Promise<{ board: Board; login: CardLogin; ballotBox: BallotBox }> };
  readonly tokens: VoterTokens;
  readonly factors: SecondFactors;
}

export function addVoterRoutes(api: Api, { elections, tokens, factors }: Needs): void {
  api.guard('voter', (request) => {
    const token = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    const card = tokens.cardOf('session', String(request.params.election), token);
    return card ? { id: card } : fail('unauthenticated', 'The session is not valid, or has run out. Log in again.');
  });

  api.handle(VOTER_ROUTES.logIn, async ({ params, body, request }) => {
    const { board, login } = await elections.current(params.election);
    return login.logIn(body.token, (card) =>
      factors.check(board.state.manifest, { card, proof: body.factor, request }),
    );
  });
  api.handle(VOTER_ROUTES.startSession, async ({ params, body }) =>
    (await elections.current(params.election)).login.startSession(body),
  );
  for (const scheme of Object.values(CASTINGS))
    scheme.addRoutes(api, async (id) => (await elections.current(id)).ballotBox);
}
