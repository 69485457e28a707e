import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PartyProcess } from '@tabella/cli/local/party-process';
import { freePorts } from '@tabella/cli/local/ports';
import { IntendedVotes } from '@tabella/cli/simulate/intent';
import { downloadRecord, prepareElection } from '@tabella/cli/simulate/run-election';
import { randomScenario, readExample } from '@tabella/cli/simulate/scenario';
import { castVote, inCrowd } from '@tabella/cli/simulate/voter';
import { verifyAt } from '@tabella/cli/verify/verify-at';
import { ACCOUNT_ROUTES, CSRF_HEADER } from '@tabella/shared/api/account';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { API_PREFIX } from '@tabella/shared/api/route';
import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { checkReceipt } from '@tabella/shared/board/receipt';
import { BallotBuilder } from '@tabella/shared/casting/return-codes/ballot-builder';
import { toHex, utf8 } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { accepted } from '@tabella/shared/refusal';
import { readOrCreateSecret } from '@tabella/service/durable-file';
import { httpTransport } from '@tabella/service/http-transport';
import { createKeyFile } from '@tabella/service/key-file';
import { deviceFor, outcomeOf } from './testing/device.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';
import { CALLER_HEADER, startProxy } from './testing/proxy.ts';

const PATIENTLY = { timeout: 90_000, interval: 50 };
const GUARDIANS = ['guardian-1', 'guardian-2', 'guardian-3'];
const [VOTERS, AT_ONCE] = [48, 12];

describe.skipIf(!hasPostgres)('two replicas on one PostgreSQL, behind a proxy', () => {
  let folder, postgres, proxy, apiToken, replicas, guardians, makeReplica;
  const processes = [];
  let office, scenario, intent, status;
  const receipts = [];
  /** Every checkpoint that each replica has shown. */
  const shown = [new Set(), new Set()];

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    const names = ['replica-1', 'replica-2', 'stranger', 'registrar', ...GUARDIANS];
    const ports = await freePorts(names.length);
    const portOf = (name) => ports[names.indexOf(name)];
    const urlOf = (name) => `http://127.0.0.1:${portOf(name)}`;
    [postgres, proxy] = await Promise.all([startPostgres(), startProxy(ports.slice(0, 2))]);
    const DATABASE_URL = await postgres.createDatabase();

    const passphrase = 'the same on every replica';
    await createKeyFile(join(folder, 'replica-1'), { role: 'server', name: 'server' }, passphrase);
    writeFileSync(join(folder, 'replica-1', 'passphrase'), passphrase);
    cpSync(join(folder, 'replica-1'), join(folder, 'replica-2'), { recursive: true });
    apiToken = readOrCreateSecret(join(folder, 'api-token'));

    const make = (role, name, args, env = {}) => {
      const own = ['--data', join(folder, name), '--name', name, '--port', String(portOf(name))];
      const all = [role, ...own, '--one-machine', join(folder, 'identities'), ...args];
      const made = new PartyProcess(name, all, { ...process.env, ...env }, join(folder, `${name}.log`));
      processes.push(made);
      return made;
    };
    const links = ['--registrar', urlOf('registrar'), '--guardians', GUARDIANS.map(urlOf).join()];
    makeReplica = (name) =>
      make('server', name, [...links, '--api-token-file', join(folder, 'api-token')], { DATABASE_URL });
    replicas = names.slice(0, 2).map((name) => ({
      process: makeReplica(name),
      url: urlOf(name),
      call: createClient(httpTransport(urlOf(name))),
    }));
    make('registrar', 'registrar', ['--server', proxy.url]);
    guardians = GUARDIANS.map((name) => make('guardian', name, ['--server', proxy.url]));
    await Promise.all(processes.map((each) => each.start()));
  });

  afterAll(async () => {
    await Promise.all(processes.map((each) => each.stop()));
    await Promise.all([proxy?.close(), postgres?.stop()]);
    rmSync(folder, { recursive: true, force: true });
  });

  async function noteCheckpoints(index) {
    const { latest, cosigned } = await replicas[index].call(BOARD_ROUTES.checkpoints, office.params);
    for (const note of [latest, ...cosigned]) shown[index].add(note);
    return accepted(readCheckpoint(status.manifest, latest));
  }

  async function vote(card, index) {
    const transport = withHeaders(httpTransport(proxy.url), () => ({ [CALLER_HEADER]: card.id }));
    const choices = scenario.choicesOf(card, index);
    const { receipt, wrong } = await castVote(transport, office.id, card, choices);
    expect(wrong).toEqual([]);
    receipts.push(receipt);
    intent.add(card, choices);
  }

  test("share officials' accounts and sessions", async () => {
    const [first, second] = replicas;
    const program = createClient(
      withHeaders(httpTransport(first.url), () => ({ authorization: `Bearer ${apiToken}` })),
    );
    const { token } = await program(ACCOUNT_ROUTES.setupToken, {});
    const answer = await fetch(`${second.url}${API_PREFIX}${ACCOUNT_ROUTES.setUp.path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ token, name: 'Official One', password: 'a long and made-up password' }),
    });
    const session = await answer.json();
    const cookie = answer.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    const browserAt = ({ url }) =>
      createClient(withHeaders(httpTransport(url), () => ({ cookie, [CSRF_HEADER]: session.csrfToken })));

    expect(await browserAt(first)(ACCOUNT_ROUTES.whoAmI, {})).toEqual({ session, needsSetup: false, signOn: null });
    await browserAt(first)(ACCOUNT_ROUTES.signOut, {}, {});
    expect((await browserAt(second)(ACCOUNT_ROUTES.whoAmI, {})).session).toBeNull();
  });

  test('take votes at once, and go on when one is killed and when it is back', async () => {
    scenario = randomScenario({ ...(await readExample('association')), quorum: 2 }, VOTERS);
    intent = new IntendedVotes(scenario.definition);
    office = await prepareElection({ url: proxy.url, apiToken }, scenario, { show: () => undefined });
    status = await office.call(BOARD_ROUTES.status, office.params);
    const cards = [];
    for await (const card of office.cards()) cards.push(card);
    const crowd = async function* (from, end) {
      yield* cards.slice(from, end);
    };

    let killed;
    await inCrowd(crowd(0, VOTERS - AT_ONCE), AT_ONCE, async (card, index) => {
      await vote(card, index);
      if (!killed && receipts.length >= AT_ONCE && proxy.replicas[0].inFlight > 0)
        killed = replicas[0].process.stop('SIGKILL');
      await noteCheckpoints(1);
      if (!killed) await noteCheckpoints(0).catch((error) => expect(killed, error).toBeDefined());
    });
    expect(killed).toBeDefined();
    await killed;

    await replicas[0].process.start();
    await inCrowd(crowd(VOTERS - AT_ONCE), AT_ONCE, async (card, index) => {
      await vote(card, index);
      expect(proxy.replicas.map(({ answered }) => answered.has(card.id))).toEqual([true, true]);
      await Promise.all([0, 1].map(noteCheckpoints));
    });
    expect(receipts).toHaveLength(VOTERS);
  });

  test('make one count, of every finalised vote, in a record that verifies', async () => {
    const { result } = (await office.closeAndCount()).status;
    await downloadRecord(proxy.url, office.id, join(folder, 'record.tar'));
    const { report, lists } = await verifyAt(join(folder, 'record.tar'));
    expect(report).toMatchObject({ ok: true, ballots: VOTERS, failures: [], blamed: [], result });
    expect(intent.matches(result, lists)).toBe(true);
  });

  test('have signed one history, with each vote and each step in it once', async () => {
    await Promise.all([0, 1].map(noteCheckpoints));
    const [page, other] = await Promise.all(
      replicas.map(({ call }) => call(BOARD_ROUTES.entries, { ...office.params, from: 0 })),
    );
    expect(other).toEqual(page);
    expect(page.entries).toHaveLength(page.size);
    const log = new MerkleLog();
    for (const text of page.entries) log.append(leafHash(utf8(text)));
    for (const note of [...shown[0], ...shown[1], ...receipts.map(({ checkpoint }) => checkpoint)]) {
      const { size, root } = accepted(readCheckpoint(status.manifest, note));
      expect(toHex(root)).toBe(toHex(log.root(size)));
    }

    for (const receipt of receipts) {
      accepted(checkReceipt(status, receipt.tracker, receipt));
      expect(page.entries[receipt.index]).toBe(receipt.entry);
    }
    expect(new Set(receipts.map(({ index }) => index)).size).toBe(VOTERS);
    const count = (type) => page.entries.filter((text) => JSON.parse(text).type === type).length;
    const mixes = scenario.definition.contests.length * status.manifest.quorum;
    expect(['ballot', 'opened', 'closed', 'mix-turn', 'shuffle', 'result'].map(count)).toEqual([
      VOTERS,
      1,
      1,
      mixes,
      mixes,
      1,
    ]);
  });

  test('take one of several ballots with the same randomness, sent to both at once', async () => {
    const server = { url: proxy.url, apiToken };
    const stuck = await prepareElection(
      server,
      randomScenario({ ...(await readExample('referendum')), quorum: 2 }, 4),
      { show: () => undefined },
    );
    const { fingerprint } = await stuck.call(BOARD_ROUTES.status, stuck.params);
    const senders = [];
    for await (const card of stuck.cards()) {
      const transport = httpTransport(replicas[senders.length % 2].url);
      const { login, send } = await deviceFor({ transport }, { id: stuck.id, params: stuck.params, fingerprint }, card);
      const builder = new BallotBuilder(login.election, login.voter, seededRandom('stuck'));
      const { ballot } = builder.release([{ fields: [[0]], writeIns: [] }]);
      senders.push(() => outcomeOf(send(ballot)));
    }
    const outcomes = await Promise.all(senders.map((send) => send()));
    expect(outcomes.sort()).toEqual(['accepted', 'invalid-ballot', 'invalid-ballot', 'invalid-ballot']);
  });

  test('refuse to be joined by a server with another key file', async () => {
    await expect(makeReplica('stranger').start()).rejects.toThrow('a server with another key file');
  });

  test('show the cosignatures that only the other was given', async () => {
    const [first, second] = replicas;
    const late = await prepareElection({ url: second.url, apiToken }, randomScenario(scenario.definition, 1), {
      show: () => undefined,
    });
    const { manifest } = await first.call(BOARD_ROUTES.status, late.params);
    const { value: card } = await late.cards().next();
    const latest = async ({ call }) =>
      accepted(readCheckpoint(manifest, (await call(BOARD_ROUTES.checkpoints, late.params)).latest));

    // A paused replica keeps its memory, and misses the vote. When it wakes, there is no guardian left to ask.
    proxy.replicas[0].drained = true;
    await expect.poll(() => proxy.replicas[0].inFlight, PATIENTLY).toBe(0);
    process.kill(first.process.pid, 'SIGSTOP');
    try {
      await castVote(httpTransport(second.url), late.id, card, scenario.choicesOf(card, 0));
      await expect.poll(async () => (await latest(second)).cosigners, PATIENTLY).toHaveLength(GUARDIANS.length);
      await Promise.all(guardians.map((guardian) => guardian.stop('SIGKILL')));
    } finally {
      process.kill(first.process.pid, 'SIGCONT');
    }
    await expect.poll(() => latest(first), { ...PATIENTLY, timeout: 20_000 }).toEqual(await latest(second));
  });
});
