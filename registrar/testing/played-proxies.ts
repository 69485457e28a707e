import { PROXY_REQUEST_ROUTE } from '@tabella/shared/api/proxies';
import { VOTER_LIST_ROUTES } from '@tabella/shared/api/voters';
import { fromBase64Url, fromUtf8, utf8 } from '@tabella/shared/crypto/bytes';
import { openKeystore } from '@tabella/shared/crypto/keystore';
import { systemRandom } from '@tabella/shared/crypto/random';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { accepted } from '@tabella/shared/refusal';
import { cardHolder, principal } from '@tabella/shared/voting/proxy-requests';
import { voter } from './played-mail-sender.ts';
import { openWitness } from './played-witness.ts';

/** `roll` gives each voter's proxy, or else their other particulars. */
export const rollOf = (roll) =>
  Object.entries(roll).map(([id, more]) => voter(id, typeof more === 'string' ? { proxy: more } : more));

export const takeBackCodeIn = ({ text }) => /#take-back=(\w+)/.exec(text)?.[1];

/** As `openWitness`, with proxies. The test is the server, and `seen` holds all that passes through it. */
export async function openWithProxies(roll, { cap = 2, overrides = {}, ...options } = {}) {
  const witness = await openWitness(rollOf(roll), { ...options, overrides: { proxies: { cap }, ...overrides } });
  const { played, call, cardOf, follower } = witness;
  const seen = [];
  async function send(request) {
    await follower.pull();
    const answer = await call(PROXY_REQUEST_ROUTE, {}, request);
    seen.push({ request, answer });
    return answer;
  }
  async function transport({ body }) {
    const answer = await send(JSON.parse(typeof body === 'string' ? body : fromUtf8(body)));
    return { status: 200, body: utf8(JSON.stringify(answer)) };
  }
  const line = { transport, random: systemRandom };

  return {
    ...{ ...witness, seen, send },
    /** Whoever has opened the voter's present card. */
    holder(voterId, proxyId?) {
      const { printed, locked, published } = cardOf(voterId, proxyId);
      const { keystorePassword } = startSecrets(played.manifest.id, printed.startCode);
      const { privateKey } = accepted(openKeystore(fromBase64Url(locked.keystore), keystorePassword));
      return cardHolder(line, { election: played.state.election, voter: { card: published, privateKey } });
    },
    principal: (code) => principal(line, played.state.election, code),
    /** Who votes for whom, as officials see it. */
    async proxies() {
      await follower.pull();
      const { voters } = await call(VOTER_LIST_ROUTES.voters, { show: 'by-proxy' });
      return Object.fromEntries(voters.map(({ id, proxy }) => [id, proxy.id]));
    },
  };
}
