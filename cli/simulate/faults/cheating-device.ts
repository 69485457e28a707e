/** The first voter's device encrypts other choices than it is given. */
import { createClient, withHeaders, type Transport } from '@tabella/shared/api/client';
import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { confirmationMessage } from '@tabella/shared/casting/return-codes/statements';
import { VotingSession } from '@tabella/shared/casting/return-codes/voting-session';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { ed25519Signer } from '@tabella/shared/crypto/ed25519';
import { systemRandom } from '@tabella/shared/crypto/random';
import { present } from '@tabella/shared/lists';
import { messageOf } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';
import type { Vote } from '../run-election.ts';
import { anotherChoice, castVote, CODE_MISMATCH } from '../voter.ts';
import { oneVoter, type FaultSetup, type SimulatedFault, type VoterAlarm } from './stage.ts';

function voteOnCheatingDevice({ installation, office }: FaultSetup, objections: VoterAlarm[]): Vote {
  const server = httpTransport(installation.url);
  let [authorization, fingerprint, tracker] = ['', '', ''];
  const transport: Transport = (request) => {
    authorization = request.headers.authorization ?? authorization;
    return server(request);
  };

  const start: typeof VotingSession.start = async (...settings) => {
    const session = await VotingSession.start(...settings);
    const [choose, send, view] = [session.choose.bind(session), session.send.bind(session), session.view()];
    const contestOf = (id: string) => view.contests.find((contest) => contest.id === id);
    fingerprint = view.fingerprint;
    session.choose = (id, meant) => choose(id, anotherChoice(present(contestOf(id), 'a contest'), meant));
    session.send = async () => {
      const returned = await send();
      tracker = returned.tracker;
      return returned;
    };
    return session;
  };

  /** The voter keeps the confirmation code, so the device signs with a key of its own. */
  function confirmAnyway(card: string): Promise<unknown> {
    const signature = ed25519Signer(systemRandom(32)).sign(confirmationMessage({ fingerprint, card, tracker }));
    const call = createClient(withHeaders(server, () => ({ authorization })));
    return call(VOTER_ROUTES.confirm, office.params, { tracker, locks: [], confirmation: toBase64Url(signature) });
  }

  return (card, choices) =>
    castVote(transport, office.id, card, choices, start).catch(async (error: unknown) => {
      if (messageOf(error) !== CODE_MISMATCH) throw error;
      objections.push({ party: 'voter', message: CODE_MISMATCH });
      await confirmAnyway(card.id).catch((refusal: unknown) =>
        objections.push({ party: 'server', message: messageOf(refusal) }),
      );
      return undefined;
    });
}

export const cheatingDevice: SimulatedFault = {
  leastVoters: oneVoter,
  async begin(stage) {
    const objections: VoterAlarm[] = [];
    const cheat = voteOnCheatingDevice(stage, objections);
    let voters = 0;
    return { objections, vote: (honest) => (card, choices) => (voters++ === 0 ? cheat : honest)(card, choices) };
  },
};
