import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePorts } from '@tabella/cli/local/ports';
import { readSecretFile } from '@tabella/cli/party/passphrase';
import { SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { readExample } from '@tabella/cli/simulate/scenario';
import { findProgram } from '@tabella/cli/tools/programs';
import { backend } from '@tabella/native/backend';
import { FIRST_ROLL, OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { VotingSession } from '@tabella/shared/casting/return-codes/voting-session';
import { systemRandom } from '@tabella/shared/crypto/random';
import { toInstant } from '@tabella/shared/schema';
import { memoryStorage } from '@tabella/shared/voting/device-store';
import { httpTransport } from '@tabella/service/http-transport';
import { available } from './testing/available.ts';
import { eventually, tabella } from './testing/processes.ts';

const hasPdftotext = available('pdftotext', findProgram('pdftotext'));
const GUARDIANS = ['guardian-1', 'guardian-2', 'guardian-3', 'guardian-4'];
const QUORUM = GUARDIANS.slice(0, 3);
const FOLLOWERS = ['registrar', ...GUARDIANS];
const ALL = ['server', ...FOLLOWERS];
const ELECTION = 'statutes';
const VOTES = ['yes', 'no', 'yes'];

/** What one party's operator can type, on a machine where only that party's folder and passphrase are. */
function operatorOf(name, parent, port) {
  const [role] = name.split('-');
  const data = ['--data', join(parent, name)];
  const passphraseFile = join(parent, `${name}.passphrase`);
  writeFileSync(passphraseFile, `the passphrase of ${name}\n`);
  const passphrase = ['--passphrase-file', passphraseFile];
  const command = (...words) => tabella(role, ...words, ...data);
  async function json(...words) {
    const { status, stdout, stderr } = await command(...words, '--json').ended;
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { url: `http://127.0.0.1:${port}`, listen: ['--port', String(port)], passphrase, command, json };
}

// One election's life, in order.
describe.skipIf(!hasPdftotext)('parties that each have their own operator', () => {
  let parent, operators, office, cards;
  const identities = {};
  const running = {};

  const each = (names, act) => Promise.all(names.map((name) => act(operators[name], name)));
  const approve = (names, ...subjects) => each(names, ({ json }) => json('approve', ...subjects));
  const subjectsOf = (waiting) => waiting.map(({ subject }) => subject);
  const oversee = () => office.call(OFFICIAL_ROUTES.oversee, office.params);
  const statusWhen = (expected) => eventually(async () => expect((await oversee()).status).toMatchObject(expected));
  const create = async () => {
    const definition = await readExample('referendum');
    await office.create(definition, simulatedRoll(definition, VOTES.length + 1));
  };

  /** Waits until the dashboard and one operator's `status` say that these parties wait for this. Gives the former. */
  async function waitingFor(names, subjectsFor) {
    const seen = await eventually(async () => {
      const now = await oversee();
      for (const { id, waiting } of now.parties.filter((party) => names.includes(party.id)))
        expect(subjectsOf(waiting), id).toEqual(subjectsFor(id));
      return now;
    });
    const [first] = names;
    expect(subjectsOf((await operators[first].json('status')).waiting)).toEqual(subjectsFor(first));
    return seen.status;
  }

  beforeAll(async () => {
    parent = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    const ports = await freePorts(ALL.length);
    operators = Object.fromEntries(ALL.map((name, index) => [name, operatorOf(name, parent, ports[index])]));
    await each(ALL, async ({ json, passphrase }, name) => {
      identities[name] = await json('init', '--name', name, ...passphrase);
    });

    const guardians = GUARDIANS.map((name) => operators[name].url).join();
    await each(ALL, ({ command, listen, passphrase }, name) => {
      const others =
        name === 'server'
          ? ['--registrar', operators.registrar.url, '--guardians', guardians]
          : ['--server', operators.server.url];
      const run = (running[name] = command(...listen, ...passphrase, ...others));
      return run.until(() => expect(run.said.stderr).toContain('Listening'));
    });
    const apiToken = readSecretFile(join(parent, 'server', 'api-token'));
    office = new SimulatedOfficial({ url: operators.server.url, apiToken }, ELECTION);
  });
  afterAll(async () => {
    await Promise.all(Object.values(running).map((run) => run.stop()));
    rmSync(parent, { recursive: true, force: true, maxRetries: 5 });
  });

  test('the dashboard shows the fingerprints that "init" printed', async () => {
    expect(await office.call(OFFICIAL_ROUTES.installation, {})).toEqual({
      oneMachine: false,
      // The registrar does not trust the server yet.
      publicUrl: null,
      hasMailServer: null,
      parties: ALL.map((id) => ({ id, name: id, fingerprint: identities[id].fingerprint })),
    });
  });

  test("a party's files are closed to other users", () => {
    for (const name of ALL) {
      for (const file of ['.', ...readdirSync(join(parent, name))])
        expect(statSync(join(parent, name, file)).mode & 0o077, `${name}/${file}`).toBe(0);
    }
  });

  test('no election is made before the registrar trusts the server', async () => {
    await expect(create()).rejects.toThrow('The operator of registrar has not approved this server.');
    const { stdout } = await operators.registrar.command('status').ended;
    expect(stdout).toContain(`tabella registrar approve ${identities.server.subject}`);
    await approve(['registrar'], identities.server.subject);
    await create();
  });

  test('a guardian follows no server that its operator has not approved', async () => {
    await eventually(async () => {
      const { parties } = await oversee();
      for (const { id, fault } of parties.filter((party) => GUARDIANS.includes(party.id)))
        expect(fault).toBe(`The operator of ${id} has not approved this server.`);
    });
    expect(subjectsOf((await operators['guardian-1'].json('status')).waiting)).toEqual([identities.server.subject]);
    await approve(GUARDIANS, identities.server.subject);
  });

  test('the ceremony waits until every party trusts every other', async () => {
    const others = (name) => FOLLOWERS.filter((other) => other !== name).map((other) => identities[other].subject);
    expect((await waitingFor(FOLLOWERS, others)).ceremony.committed).toEqual([]);

    const trustAll = (names) => each(names, ({ json }, name) => json('approve', ...others(name)));
    await trustAll(['registrar', ...QUORUM]);
    await eventually(async () => expect((await oversee()).status.ceremony.committed.toSorted()).toEqual(QUORUM));
    expect((await waitingFor(['guardian-4'], others)).ceremony.shared).toEqual([]);
    await trustAll(['guardian-4']);
    await office.keysMade();
  });

  test("cards wait for the registrar's operator, and a mistyped subject approves nothing", async () => {
    const { json, command, passphrase } = operators.registrar;
    const { subject, voters } = await json('roll', ELECTION, '--change', FIRST_ROLL, ...passphrase);
    expect(voters.map(({ name }) => name)).toEqual(['Voter 1', 'Voter 2', 'Voter 3', 'Voter 4']);
    await waitingFor(['registrar'], () => [subject]);

    for (const mistyped of [subject.slice(0, -1), identities.server.subject.slice(0, -1)]) {
      const { status, stderr } = await command('approve', subject, mistyped).ended;
      expect([status, stderr]).toEqual([1, expect.stringContaining(`"${mistyped}"`)]);
    }
    expect((await waitingFor(['registrar'], () => [subject])).cards.live).toBe(0);
    await approve(['registrar'], subject);
    expect((await office.cardsIssued()).status.cards.live).toBe(4);
  });

  test("cards leave only from the registrar's own machine, and only with its passphrase", async () => {
    for (const route of [OFFICIAL_ROUTES.cards, OFFICIAL_ROUTES.cardsPdf])
      await expect(office.call(route, { ...office.params, change: FIRST_ROLL })).rejects.toThrow('own machine');

    const file = join(parent, 'cards.pdf');
    const { command, json, passphrase } = operators.registrar;
    const words = ['cards', ELECTION, '--change', FIRST_ROLL, '--out', file];
    const wrong = await command(...words, ...operators.server.passphrase).ended;
    expect(wrong).toMatchObject({ status: 1, stderr: expect.stringMatching(/^The passphrase does not open \S+\n$/) });
    expect(existsSync(file)).toBe(false);

    await json(...words, ...passphrase);
    const text = execFileSync('pdftotext', [file, '-'], { encoding: 'utf8' });
    cards = text.split('\f').flatMap((page) => {
      const [startCode] = page.match(/^\w{5}(-\w{5}){4}$/m) ?? [];
      return startCode ? [{ page, startCode, confirmationCode: page.match(/^\w{4}(-\w{4}){3}$/m)[0] }] : [];
    });
    expect(cards).toHaveLength(4);
  });

  test('voters vote with the printed cards', async () => {
    await office.open();
    const transport = httpTransport(operators.server.url);
    for (const [index, answer] of VOTES.entries()) {
      const { page, startCode, confirmationCode } = cards[index];
      const device = { transport, backend, random: systemRandom, storage: memoryStorage() };
      const session = await VotingSession.start(device, ELECTION, startCode);
      await session.choose('statutes', { kind: 'referendum', answer });
      const [{ code }] = (await session.send()).codes;
      expect(page.replace(/[ -]/g, '')).toContain(code);
      expect(page.replace(/[ -]/g, '')).toContain((await session.confirm(confirmationCode)).finalisationCode);
    }
  });

  test('an extension needs a quorum of operators', async () => {
    const before = (await oversee()).status.closesAt;
    const closesAt = toInstant(Date.parse(before) + 3_600_000);
    const subject = `${ELECTION}/extension/${closesAt}`;
    await office.call(OFFICIAL_ROUTES.extend, office.params, { closesAt });
    expect((await waitingFor(GUARDIANS, () => [subject])).extension.consents).toEqual([]);

    await approve(QUORUM.slice(1), subject);
    await statusWhen({ closesAt: before, extension: { consents: [expect.any(String), expect.any(String)] } });
    await approve(['guardian-1'], subject);
    await statusWhen({ closesAt });
  });

  test("an early close and a count without the registrar need the operators' consent, not the official's", async () => {
    await running.registrar.stop();
    await office.call(OFFICIAL_ROUTES.close, office.params, {});
    for (const consent of [{ subject: 'without-registrar' }, { subject: 'small-list', list: 0 }])
      await expect(office.call(OFFICIAL_ROUTES.consent, office.params, consent)).rejects.toThrow('operator');

    for (const subject of [`${ELECTION}/early-close`, `${ELECTION}/without-registrar`]) {
      expect((await waitingFor(QUORUM, () => [subject])).boxSigners).toEqual([]);
      await approve(QUORUM, subject);
    }
    await statusWhen({ phase: 'counting' });
  });

  test('a small list is decrypted only with consent', async () => {
    const subject = `${ELECTION}/small-list/0/3-ballots`;
    const mixers = await eventually(async () => {
      const [{ mixedBy }] = (await oversee()).status.lists;
      expect(mixedBy).toHaveLength(QUORUM.length);
      return mixedBy;
    });
    expect((await waitingFor(GUARDIANS, () => [subject])).lists).toMatchObject([{ small: true, decryptedBy: [] }]);
    await approve(mixers, subject);
    await statusWhen({ phase: 'finished' });
  });

  test('the record verifies, with a warning that eligibility is unproven', async () => {
    const { status, stdout, stderr } = await tabella('verify', `${operators.server.url}/e/${ELECTION}`, '--json').ended;
    expect(status, stderr).toBe(0);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ ok: true, ballots: VOTES.length, result: (await oversee()).status.result });
    const warnings = report.remarks.filter(({ level }) => level === 'warning').map(({ kind }) => kind);
    expect(warnings).toEqual(['eligibility-unproven', 'closed-early', 'small-list', 'unpublished']);
    expect(report.warnings[0]).toContain('Eligibility is unproven');
  });
});

test('a party does not start with a wrong passphrase, or without a key file', async ({ onTestFinished }) => {
  const parent = mkdtempSync(join(tmpdir(), 'tabella-test-'));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  const [port, serverPort] = await freePorts(2);
  const { command, json, listen, passphrase } = operatorOf('guardian-1', parent, port);
  const other = operatorOf('server', parent, serverPort);
  const run = (given) => command(...listen, '--server', other.url, ...given).ended;

  expect(await run(passphrase)).toMatchObject({ status: 1, stderr: expect.stringContaining('tabella guardian init') });
  await json('init', '--name', 'Guardian One', ...passphrase);
  expect(await run(other.passphrase)).toMatchObject({ status: 1, stderr: expect.stringContaining('does not open') });
  expect(await run([])).toMatchObject({ status: 2, stderr: expect.stringContaining('--passphrase-file') });
});
