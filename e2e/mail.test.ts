/** Email and erasure with real processes: what a kill leaves, what a stranger learns, and what stays on disk. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { cardIn, certificateFor, startMailServer, startNameServer } from '@tabella/registrar/testing/mail-server';
import { CARD_REQUEST_ROUTES, MAIL_ROUTES } from '@tabella/shared/api/mail';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { pathOf } from '@tabella/shared/api/route';
import { VOTER_LIST_ROUTES } from '@tabella/shared/api/voters';
import { formatCode } from '@tabella/shared/election/typed-codes';
import { range } from '@tabella/shared/lists';
import { startTestInstallation } from './testing/installation.ts';
import { eventually } from './testing/processes.ts';

const voter = (id) => ({
  ...{ id: `member-${id}`, name: `Quillfeather ${id}`, email: `quill${id}@example.org`, group: 'Beekeepers' },
  ...{ postal: ['7 Marzipan Lane'], birthDate: '1931-04-17' },
});
const PERSONAL = ['Quillfeather', 'quill1', 'member-1', 'Beekeepers', 'Marzipan', '1931-04-17'];

const [OWN, OTHERS] = ['127.0.0.1', '192.0.2.1'].map(certificateFor);
const authorities = join(mkdtempSync(join(tmpdir(), 'tabella-test-')), 'authorities.pem');

let site, election, server, names;
beforeAll(async () => {
  const withStartTls = { ...OWN, disabledCommands: [], allowInsecureAuth: false, password: 'for mail' };
  [server, names] = await Promise.all([startMailServer(withStartTls), startNameServer()]);
  writeFileSync(authorities, OWN.cert + OTHERS.cert);
  const env = { NODE_EXTRA_CA_CERTS: authorities, TABELLA_DNS_SERVER: names.address };
  site = await startTestInstallation({ envFor: (name) => (name === 'registrar' ? env : {}) });
  election = await site.createElection({ definition: 'referendum', voters: 1 });
});
afterAll(async () => {
  await Promise.all([site?.stop(), server?.close(), names?.close()]);
  rmSync(dirname(authorities), { recursive: true });
});

const call = (route, body?, params = {}) => site.call(route, { ...election.params, ...params }, body);
const setSmtp = (settings) => site.call(MAIL_ROUTES.setSmtp, {}, { settings });

/** Which of the personal details are in the clear, in which files of any party. */
function searchDisk() {
  const files = readdirSync(site.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map(({ name }) => name)).toEqual(expect.arrayContaining(['store.mdb', 'registrar.log', 'pg_control']));
  return files.flatMap(({ parentPath, name }) => {
    const content = readFileSync(join(parentPath, name));
    const found = PERSONAL.filter((text) => content.includes(text));
    return found.length > 0 ? [join(parentPath, name).slice(site.folder.length)] : [];
  });
}

test.each([
  ['its own', 'tls', OWN, 1],
  ['another’s', 'tls', OTHERS, 0],
  ['another’s', 'starttls', OTHERS, 0],
])('a mail server with %s certificate, over %s', async (_, security, keys, received) => {
  const secured = await startMailServer({ ...keys, secure: security === 'tls', disabledCommands: [] });
  onTestFinished(secured.close);
  await setSmtp({ ...secured.settings, security });
  const { findings } = await site.call(MAIL_ROUTES.testSmtp, {}, { to: 'me@example.org' });
  expect(findings[0].message).toContain(received ? 'took the message' : 'certificate is not trusted');
  expect(secured.messages).toHaveLength(received);
});

test('killed while issuing and twice while sending, the registrar gives everyone one card', async () => {
  const registrar = site.process('registrar');
  const add = range(30).map(voter);
  await setSmtp({ ...server.settings, security: 'starttls' });
  const restarts = [];
  const restart = () => restarts.push(registrar.stop('SIGKILL').then(() => registrar.start()));
  // First the mail server has a message and the registrar does not know it; then it knows, and has yet to send the next.
  server.onMessage = async () => {
    if (server.messages.length !== 5) return;
    restart();
    await restarts.at(-1);
  };
  server.onRecipient = () => void (server.messages.length === 20 && restarts.length === 2 && restart());

  await call(OFFICIAL_ROUTES.changeRoll, { id: 'crowd', add, mail: 'en' });
  restart();
  await eventually(async () => {
    const { issuing } = await call(OFFICIAL_ROUTES.oversee);
    expect(issuing.changes.at(-1)).toMatchObject({ id: 'crowd', issued: 30, stage: 'erased' });
  });
  expect(await Promise.all(restarts)).toHaveLength(3);

  const codes = add.map(({ email }) => [...new Set(server.to(email).map((message) => cardIn(message).startCode))]);
  expect([codes.map(({ length }) => length), new Set(codes.flat()).size]).toEqual([Array(30).fill(1), 30]);
  expect(server.messages[5].messageId).toBe(server.messages[4].messageId);
  expect(server.messages.length).toBeLessThanOrEqual(32);
  expect((await call(OFFICIAL_ROUTES.oversee)).status.cards).toEqual({ live: 31, revoked: 0, void: 0 });
  const { voters } = await call(VOTER_LIST_ROUTES.voters, undefined, { change: 'crowd' });
  expect(voters.map(({ letter }) => letter.state)).toEqual(Array(30).fill('sent'));
});

test('a request says nothing about the roll, and revokes nothing', async () => {
  const ask = async (email) => {
    const body = JSON.stringify({ email, language: 'en' });
    const answer = await fetch(site.url + pathOf(CARD_REQUEST_ROUTES.ask, election.params), { method: 'POST', body });
    return [answer.status, await answer.text()];
  };
  const both = () => Promise.all([voter(1).email, 'stranger@example.org'].map(ask));
  const [listed, stranger] = await both();
  expect([listed[0], listed]).toEqual([403, stranger]);

  await call(MAIL_ROUTES.allowRequests, { allowed: true });
  const before = server.messages.length;
  expect([...(await both()), ...(await both())]).toEqual(Array(4).fill([200, '{}']));
  await eventually(() => expect(server.messages.slice(before)).toMatchObject([{ recipients: [voter(1).email] }]));
  expect((await call(OFFICIAL_ROUTES.oversee)).status.cards.revoked).toBe(0);
});

test('a vote of a moment ago stops one on paper', async () => {
  await election.vote(election.cards[0]);
  const change = { id: 'desk', revoke: ['1'], paper: true };
  await expect(call(OFFICIAL_ROUTES.changeRoll, change)).rejects.toThrow('has voted online');
});

test('erasing leaves no personal data in any store, log or outbox, and the record verifies', async () => {
  await setSmtp(null);
  await call(OFFICIAL_ROUTES.changeRoll, { id: 'lost', replace: [voter(1).id], mail: 'en' });
  await call(MAIL_ROUTES.remind, { id: 'soon', language: 'en' });
  await eventually(async () => {
    const { cards, reminders } = await call(MAIL_ROUTES.status);
    expect([cards.at(-1).letters.outbox, reminders[0].letters.waiting]).toEqual([1, 0]);
  });
  const { cards } = await call(OFFICIAL_ROUTES.cards, undefined, { change: 'lost' });
  const { messages } = await call(MAIL_ROUTES.outbox, undefined, { search: voter(1).email });
  expect(messages.map((message) => cardIn(message).startCode)).toContain(formatCode(cards[0].card.startCode));
  const holding = searchDisk();
  expect(holding.length).toBeGreaterThan(25);
  expect(holding.filter((path) => !path.startsWith('/registrar/outbox/'))).toEqual([]);

  const erase = () => call(VOTER_LIST_ROUTES.eraseRoll, {});
  await expect(erase()).rejects.toThrow('until voting has closed');
  await election.count();
  expect((await call(VOTER_LIST_ROUTES.voters)).total).toBe(31);
  await eventually(erase);
  expect(searchDisk()).toEqual([]);
  const key = readFileSync(join(site.folder, 'registrar', 'roll-keys', `${election.id}.key`));
  expect([key.length > 32, key.every((byte) => byte === 0)]).toEqual([true, true]);

  await site.process('registrar').stop();
  await site.process('registrar').start();
  await erase();
  await expect(call(VOTER_LIST_ROUTES.voters)).rejects.toThrow('has been erased');
  const { overTime, ...rest } = await call(VOTER_LIST_ROUTES.turnout);
  expect([rest, overTime.at(-1).ballots]).toEqual([{ erased: true, groups: [] }, 1]);
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 1 });
});
