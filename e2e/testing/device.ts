import { backend } from '@tabella/native/backend';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { openAnswers } from '@tabella/shared/casting/return-codes/answers';
import { BallotBuilder } from '@tabella/shared/casting/return-codes/ballot-builder';
import { logIn } from '@tabella/shared/casting/return-codes/log-in';
import { confirmationMessage } from '@tabella/shared/casting/return-codes/statements';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { confirmationSigner, startSecrets } from '@tabella/shared/election/typed-codes';
import { trackerOf } from '@tabella/shared/format/ballots';

/** A logged-in device that sends whatever a test gives it, one request at a time. */
export async function deviceFor(installation, election, card) {
  const connection = { transport: installation.transport, backend, random: systemRandom };
  const login = await logIn(connection, election.id, startSecrets(election.id, card.startCode));
  const transport = withHeaders(installation.transport, () => ({ authorization: `Bearer ${login.session}` }));
  const call = createClient(transport);
  const tracker = (ballot) => trackerOf(election.fingerprint, ballot);

  return {
    login,
    transport,
    call,
    tracker,
    /** For each contest, the options of each field. They need not be allowed ones. */
    build: (...contests) =>
      new BallotBuilder(login.election, login.voter, systemRandom).release(
        contests.map((fields) => ({ fields, writeIns: [] })),
      ),
    send: async (ballot) => (await call(VOTER_ROUTES.sendBallot, election.params, ballot)).answers,
    codes: (built, answers) =>
      openAnswers(login.election, { card: login.voter.card, tables: login.tables }, built, answers).codes,
    confirm(ballot, { code = card.confirmationCode, locks = [] } = {}) {
      const message = confirmationMessage({
        fingerprint: election.fingerprint,
        card: card.id,
        tracker: tracker(ballot),
      });
      const confirmation = toBase64Url(confirmationSigner(election.fingerprint, card.id, code).sign(message));
      return call(VOTER_ROUTES.confirm, election.params, { tracker: tracker(ballot), locks, confirmation });
    },
  };
}

/** The code of the refusal with which a call ends, or "accepted". */
export const outcomeOf = (call) =>
  call.then(
    () => 'accepted',
    (error) => error.refusal?.refused ?? Promise.reject(error),
  );
