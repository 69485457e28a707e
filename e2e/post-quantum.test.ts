/** The post-quantum suite through real processes. Every other cheat is played in memory, in shared/onion-count. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect as shows } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FAULTS } from '@tabella/cli/simulate/faults/faults';
import { isCallOf, wrapLinks } from '@tabella/cli/simulate/faults/stage';
import { startNetwork } from '@tabella/cli/simulate/network';
import { castOnion } from '@tabella/cli/simulate/onion-voter';
import { judge, playElection } from '@tabella/cli/simulate/play';
import { reportOf } from '@tabella/cli/simulate/report';
import { randomScenario, readExample } from '@tabella/cli/simulate/scenario';
import { hasPdftotext, pagesOf } from '@tabella/registrar/testing/pdf';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { FIRST_ROLL, OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { checkReceipt } from '@tabella/shared/board/receipt';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { formatCode } from '@tabella/shared/election/typed-codes';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { hasChromium, launchChromium } from './testing/chromium.ts';
import { startTestInstallation } from './testing/installation.ts';
import { publicVisitor, statesOf } from './testing/public-visitor.ts';

const SUITE = { suite: 'post-quantum', kem: 'ml-kem-1024', tripWires: 20 };
const AUDITORS = ['auditor-1', 'auditor-2'];
const [YES, NO] = [[answer('yes')], [answer('no')]];
let network, installation, election, receipt, stopped;

beforeAll(async () => {
  network = await startNetwork();
  installation = await startTestInstallation({ via: network.via, auditors: AUDITORS.length });
  election = await installation.createElection({ definition: { title: 'Bridge', contests: [QUESTION], ...SUITE } });
});
afterAll(async () => {
  await installation?.stop();
  network?.close();
});

test.skipIf(!hasPdftotext)(
  'a card has its start code, its id, the fingerprint and the procedure, and no other code',
  async () => {
    const pdf = await installation.call(OFFICIAL_ROUTES.cardsPdf, { ...election.params, change: FIRST_ROLL });
    const [cover, back] = pagesOf(pdf).map((page) => page.replace(/\s+/g, ' '));
    const [{ id, startCode }] = election.cards;
    for (const text of ['second device', '/check', inGroupsOfFour(election.fingerprint.slice(0, 32))])
      expect(cover).toContain(text);
    for (const text of [formatCode(startCode), inGroupsOfFour(id)]) expect(back).toContain(text);
    expect(cover + back).not.toMatch(/(return|confirmation|finalisation) code/i);
  },
);

test('a receipt comes only with every auditor, a retry is harmless, and a card casts once', async () => {
  let silent = true;
  wrapLinks({ network, office: election.office }, { to: 'auditor-2' }, (request, forward) =>
    silent ? Promise.reject(new Error('Lost')) : forward(request),
  );
  const seen = [];
  async function transport(request) {
    const answered = await installation.transport(request);
    if (!isCallOf(VOTER_ROUTES.cast, request)) return answered;
    seen.push({ request, status: answered.status });
    silent = false;
    return answered;
  }
  ({ receipt } = await castOnion(transport, election.id, election.cards[0], YES));
  expect(seen.map(({ status }) => status)).toEqual([503, 200]);
  expect(checkReceipt(election, receipt.tracker, receipt).auditors).toEqual(AUDITORS);

  const { request } = seen[0];
  const ballot = JSON.parse(Buffer.from(request.body));
  const asVoter = createClient((own) => installation.transport({ ...own, headers: request.headers }));
  const cast = (change) => asVoter(VOTER_ROUTES.cast, election.params, { ...ballot, ...change });
  expect((await cast({})).receipt.index).toBe(receipt.index);
  await expect(cast({ onion: 'AAAA' })).rejects.toThrow('voted already');
  await expect(cast({ card: election.cards[1].id })).rejects.toThrow('another card');
  await expect(asVoter(VOTER_ROUTES.finalisation, election.params)).rejects.toThrow('no return codes');
});

test('an onion that is not what the card signed is refused, and the card can still vote', async () => {
  const damaging = (request) => {
    if (!isCallOf(VOTER_ROUTES.cast, request)) return installation.transport(request);
    const ballot = JSON.parse(Buffer.from(request.body));
    const onion = Buffer.from(ballot.onion, 'base64url').reverse().toString('base64url');
    return installation.transport({ ...request, body: Buffer.from(JSON.stringify({ ...ballot, onion })) });
  };
  await expect(castOnion(damaging, election.id, election.cards[1], NO)).rejects.toThrow(
    "not signed with its card's key",
  );
  await election.vote(election.cards[1], YES);
});

test('the count survives a killed auditor, opens a small list only with consent, and verifies', async () => {
  const { office, params } = election;
  await election.vote(election.cards[2], NO);
  await installation.call(OFFICIAL_ROUTES.close, params, {});
  const { status } = await office.until('the reveals', (seen) => seen.status.onions.revealed.length === 2);
  expect(status.onions.lists).toMatchObject([{ ballots: 3, small: true, stages: { length: 6 } }]);
  await installation.process('auditor-1').stop('SIGKILL');
  await installation.process('auditor-1').start();
  const waits = ({ parties }) => AUDITORS.every((id) => parties.find((party) => party.id === id).waiting.length > 0);
  expect((await office.until('the consent', waits)).status.onions.released).toEqual([]);

  const result = await election.count();
  expect(result.contests[0].total).toMatchObject({ yes: 2, no: 1, turnout: { absent: 2, invalid: 0 } });
  expect(await election.verify()).toMatchObject({
    ok: true,
    result,
    blamed: [],
    risks: [{ margin: 1, unnoticed: 3 / 23 }],
  });
  const exported = await installation.call(BOARD_ROUTES.export, { ...params, format: 'ballots-nist' });
  expect(JSON.parse(Buffer.from(exported)).CVR).toHaveLength(3);
});

test('swapped-votes: the audit stops the count, names the guardian, and no key to the votes is released', async () => {
  const [record, show] = [scratchFolder(), () => undefined];
  const scenario = randomScenario({ ...(await readExample('referendum')), ...SUITE }, 2);
  const plot = (office) => FAULTS['swapped-votes'].begin({ installation, network, office });
  const { json } = reportOf(await judge(await playElection(installation, { scenario, show, record, plot }), show));
  expect(json).toMatchObject({
    verified: false,
    result: null,
    blamed: ['guardian-2'],
    failures: [{ check: 'main-mix' }],
  });
  const types = readFileSync(join(record, 'entries.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type);
  expect([types.at(-1), types.includes('release')]).toEqual(['alarm', false]);
  stopped = json.election;
});

test.skipIf(!hasChromium)('the public pages show the auditors and the bound, and verify in the browser', async () => {
  const browser = await launchChromium();
  const { visit, leave } = publicVisitor(() => ({ browser, url: installation.url }));
  try {
    const page = await visit(`/e/${election.id}`);
    await shows(
      page.getByText('at least 1. The chance that so many passed the trip wires unnoticed is at most 14%'),
    ).toBeVisible();
    await page.goto(`/e/${election.id}/board?tracker=${receipt.tracker}`);
    await shows(page.getByText('Every auditor signed the same checkpoint')).toBeVisible();
    expect(await statesOf(page)).toEqual(Array(4).fill('passed'));

    for (const [id, verdict] of [
      [election.id, 'What the trip wires leave open'],
      [stopped, /At fault: guardian.2/i],
    ]) {
      await page.goto(`/e/${id}/verify`);
      await page.getByRole('button', { name: 'Verify in this browser' }).click();
      await shows(page.getByText(verdict)).toBeVisible({ timeout: 90_000 });
    }
    await page.getByRole('link', { name: 'Overview' }).click();
    await shows(page.getByText(/accuses guardian.2, and has stopped the count/i)).toBeVisible();
    expect(await leave()).toEqual([]);
  } finally {
    await browser.close();
  }
});
