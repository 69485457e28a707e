/** What logs and metrics must not hold, after a whole election with mistakes in it, at the most talkative level. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { castVote } from '@tabella/cli/simulate/voter';
import { withHeaders } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import { toBase64Url, toHex, utf8 } from '@tabella/shared/crypto/bytes';
import { formatCode, startSecrets } from '@tabella/shared/election/typed-codes';
import { randomChoice } from '@tabella/shared/contests/contest';
import { metricsOf } from './every-route.ts';
import { outcomeOf, PASSWORD } from './person.ts';

const ADDRESS = '203.0.113.77';
const DEFINITION = {
  title: 'Quiet election',
  languages: ['en'],
  minimumListSize: 1,
  contests: [
    {
      id: 'chair',
      kind: 'choose',
      title: 'Chair',
      candidates: ['aardvark', 'bandicoot'].map((id) => ({ id, name: `Candidate ${id}` })),
    },
  ],
};

/** Anything as long as a key or a card's id, in whichever encoding, is reported without our having to know it. */
const KEY_LIKE = /[0-9a-f]{32,}|(?=[\w+-]*\d)(?=[\w+-]*[A-Z])[\w+-]{32,}/g;

export function testSilence(given) {
  test('no log and no metric holds a code, a key, a choice, a card or an address', async () => {
    const installation = given();
    const { call, processes, folder } = installation;
    const election = await installation.createElection({ definition: DEFINITION, voters: 3 });
    const [voted, mistyped, lost] = election.cards;
    const transport = withHeaders(installation.transport, () => ({ 'x-forwarded-for': ADDRESS }));
    const vote = (card, through = transport) =>
      outcomeOf(
        castVote(through, election.id, card, [randomChoice(election.manifest.contests[0], (bound) => bound - 1)]),
      );
    const cutShort = (request) =>
      transport(request.path.endsWith('/ballot') ? { ...request, body: utf8(`{"code": ${lost.startCode}`) } : request);

    expect(await vote(voted)).toBe('done');
    expect(await vote(voted)).toBe('already-voted');
    expect(await vote({ ...mistyped, confirmationCode: voted.confirmationCode })).toBe('wrong-confirmation');
    expect(await vote(lost, cutShort)).toBe('malformed');
    await transport({ method: 'GET', path: `/vote/${election.id}/%E0?code=${lost.startCode}`, headers: {} });
    await call(OFFICIAL_ROUTES.changeRoll, election.params, { id: 'paper', revoke: ['3'] });
    await vi.waitFor(async () => expect(await vote(lost, cutShort)).toBe('revoked-card'), {
      timeout: 60_000,
      interval: 300,
    });
    await election.count();

    const logs = readdirSync(join(folder, 'logs')).map((name) => readFileSync(join(folder, 'logs', name), 'utf8'));
    const metrics = await Promise.all(processes.map(({ name }) => metricsOf(installation, name)));
    const deeds = JSON.stringify((await call(TEAM_ROUTES.log, {})).entries);
    expect(logs.filter((log) => log.includes('"Listening"'))).toHaveLength(processes.length);
    expect(metrics[0]).toContain('route="POST /elections/:election/ballot",status="400"');
    expect(deeds).toContain('1 struck off');

    const secrets = election.cards.flatMap(({ id, startCode, confirmationCode }) => {
      const { loginToken, keystorePassword } = startSecrets(election.id, startCode);
      const codes = [startCode, confirmationCode];
      return [id, ...codes, ...codes.map(formatCode), toHex(loginToken), toBase64Url(loginToken), keystorePassword];
    });
    secrets.push(
      ADDRESS,
      PASSWORD,
      installation.apiToken,
      'aardvark',
      'bandicoot',
      'Voter 3',
      '@example.org',
      '1985-03-27',
    );
    const everything = [...logs, ...metrics, deeds].join('\n');
    expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
    expect(everything.match(KEY_LIKE) ?? []).toEqual([]);

    // Four digits would be met by chance among times, ports and counts, so the codes are looked for as texts.
    const digits = election.cards.flatMap((card) => [...card.returnCodes.flat(2), card.finalisationCode]);
    expect(digits.filter((code) => new RegExp(`[" ]${code}[" ]`).test(logs.join()))).toEqual([]);
  });
}
