/** The voter's routes over a played election, so that a test can make the server lie, or lose an answer. */
import { ballotEntry } from '../../board/entries.ts';
import { finalise } from '../../casting/return-codes/answers.ts';
import { isKeystoreSpent } from '../../casting/return-codes/spent-keystore.ts';
import { fromBase64Url, fromUtf8, toBase64Url, toHex, utf8 } from '../../crypto/bytes.ts';
import { encodeCard } from '../../election/public-card.ts';
import { loginTokenHash } from '../../election/typed-codes.ts';
import { accepted, fail, RefusedError } from '../../refusal.ts';
import { party } from '../../testing/parties.ts';

/** Serves one card. `alter[route](answer)` changes an answer, and `requests` holds what was sent. */
export function memoryServer(played, card) {
  const { election, state } = played;
  const { id } = card.printed;
  const server = { alter: {}, requests: [], sessions: 0, ballot: undefined };

  function finalisation() {
    const [{ index, tracker }, record] = [state.cards.get(id).ballot, played.record()];
    const proof = record.log().inclusionProof(index, state.size).map(toHex);
    const place = { version: 1, election: election.manifest.id, fingerprint: election.fingerprint };
    const vote = played.voteOf(server.ballot);
    return {
      receipt: { ...place, tracker, index, entry: record.texts[index], checkpoint: record.note, proof },
      finalisations: played.guardians.map((each) => finalise(vote, party(each), played.masterKey(each, id))),
    };
  }

  const routes = {
    login({ token }) {
      if (loginTokenHash(fromBase64Url(token)) !== card.locked.tokenHash) fail('unknown-card', 'No such card.');
      const encoded = toBase64Url(encodeCard(card.published));
      const keystore = card.locked[isKeystoreSpent(state, state.cards.get(id)) ? 'receiptKeystore' : 'keystore'];
      return { setup: election.setup, card: encoded, keystore, challenge: 'challenge' };
    },
    session() {
      const tracker = server.ballot ? played.voteOf(server.ballot).tracker : null;
      const standing = { voting: 'open', closesAt: state.closesAt, tracker, confirmed: !!state.cards.get(id).ballot };
      return { session: String(++server.sessions), tables: card.locked.tables, standing };
    },
    ballot(ballot) {
      server.ballot ??= ballot;
      if (server.ballot.signature !== ballot.signature) fail('card-locked', 'This card has sent another ballot.');
      return { answers: played.guardians.map((each) => accepted(played.answer(each, card, ballot))) };
    },
    resumption({ replyKey, signature }) {
      const resumption = { replyKey, signature };
      return {
        answers: played.guardians.map((each) => accepted(played.answer(each, card, server.ballot, { resumption }))),
      };
    },
    confirmation({ locks, confirmation }) {
      const entry = ballotEntry(played.manifest, {
        ballot: server.ballot,
        locks: locks.slice(0, played.manifest.quorum),
        confirmation,
      });
      if (!state.cards.get(id).ballot) accepted(played.offer(entry));
      return finalisation();
    },
    finalisation,
  };

  server.transport = async ({ path, headers, body }) => {
    const route = path.split('/').at(-1);
    server.requests.push({ route, body: body && fromUtf8(body) });
    try {
      const needsSession = route !== 'login' && route !== 'session';
      if (needsSession && headers.authorization !== `Bearer ${server.sessions}`) fail('unauthenticated', 'Log in.');
      const answer = routes[route](body && JSON.parse(fromUtf8(body)));
      return { status: 200, body: utf8(JSON.stringify({ ...answer, ...server.alter[route]?.(answer) })) };
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      return { status: 409, body: utf8(JSON.stringify(error.refusal)) };
    }
  };
  return server;
}
