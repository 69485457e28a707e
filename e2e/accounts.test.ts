import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { PartyProcess } from '@tabella/cli/local/party-process';
import { freePorts } from '@tabella/cli/local/ports';
import { packagePath } from '@tabella/native/package-root';
import { ACCOUNT_ROUTES, CSRF_HEADER } from '@tabella/shared/api/account';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { pathOf } from '@tabella/shared/api/route';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import { range } from '@tabella/shared/lists';
import { accept } from './accounts/person.ts';
import { testTeam } from './accounts/team.ts';
import { testTwoOfficials } from './accounts/two-officials.ts';
import { startTestInstallation } from './testing/installation.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';

const OFFICIAL = { name: 'Official One', password: 'four quite unrelated words' };

// Races and replicas need PostgreSQL. The dashboard's browser test covers accounts on PGlite.
describe.skipIf(!hasPostgres)('accounts, on two replicas of the server', () => {
  let postgres, databaseUrl, sql, installation, replica, origins;

  async function send(route, { body = {}, headers = {}, replica = 0 } = {}) {
    const response = await fetch(origins[replica] + pathOf(route, { election: 'none', change: 'first' }), {
      method: route.method,
      headers: { 'content-type': 'application/json', ...headers },
      body: route.method === 'GET' ? undefined : JSON.stringify(body),
    });
    return { status: response.status, json: await response.json(), cookies: response.headers.getSetCookie() };
  }

  /** What a browser would send after this answer. */
  const headersAfter = ({ cookies, json }) => ({
    cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; '),
    [CSRF_HEADER]: json.csrfToken,
  });
  const signIn = (body = OFFICIAL, options = {}) => send(ACCOUNT_ROUTES.signIn, { body, ...options });
  const setupToken = async () => (await installation.call(ACCOUNT_ROUTES.setupToken, {})).token;
  const statusOf = async (headers, replica = 0) =>
    (await send(OFFICIAL_ROUTES.installation, { headers, replica })).status;
  const resetAdmin = (env, ...args) =>
    spawnSync(
      process.execPath,
      [
        packagePath('scripts', 'tabella.mjs'),
        'server',
        'reset-admin',
        '--data',
        join(installation.folder, 'server'),
        ...args,
      ],
      { env: { ...process.env, ...env }, encoding: 'utf8' },
    );

  beforeAll(async () => {
    postgres = await startPostgres();
    databaseUrl = await postgres.createDatabase();
    installation = await startTestInstallation({ databaseUrl, guardians: 2 });
    const { folder, urlOf } = installation;
    const [port] = await freePorts(1);
    cpSync(join(folder, 'server'), join(folder, 'replica'), { recursive: true });
    const args = ['server', '--data', join(folder, 'replica'), '--port', String(port)];
    args.push('--one-machine', join(folder, 'identities'), '--registrar', urlOf('registrar'));
    args.push('--guardians', `${urlOf('guardian-1')},${urlOf('guardian-2')}`);
    replica = new PartyProcess(
      'replica',
      args,
      { ...process.env, DATABASE_URL: databaseUrl },
      join(folder, 'replica.log'),
    );
    await replica.start();
    origins = [installation.url, `http://127.0.0.1:${port}`];
    sql = new pg.Client(databaseUrl);
    await sql.connect();
  });
  afterAll(async () => {
    await sql?.end();
    await replica?.stop();
    await installation?.stop();
    await postgres?.stop();
  });
  beforeEach(() => sql.query('delete from account_attempts'));

  test('only the set-up link makes an account, and only once', async () => {
    const token = await setupToken();
    expect(await setupToken()).toBe(token);
    expect((await send(ACCOUNT_ROUTES.whoAmI)).json).toEqual({ session: null, needsSetup: true, signOn: null });
    const setUp = (change, replica = 0) =>
      send(ACCOUNT_ROUTES.setUp, { body: { ...OFFICIAL, token, ...change }, replica });
    expect((await setUp({ token: '' })).status).toBe(403);
    expect((await setUp({ token: token.slice(1) })).status).toBe(403);
    expect((await setUp({ password: 'eleven long' })).json.message).toContain('at least 12 characters');
    expect((await setUp({ name: ' ' })).status).toBe(400);

    const answers = await Promise.all(range(4).map((index) => setUp({}, index % 2)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect((await setUp({ name: 'Official Two' })).json.message).toContain('has been used');
    expect((await sql.query('select name, role from accounts')).rows).toEqual([
      { name: OFFICIAL.name, role: 'administrator' },
    ]);
    expect(await setupToken()).toBeNull();
  });

  test('a token that is nearly right is refused', async () => {
    for (const authorization of [`Bearer ${installation.apiToken}x`, 'Bearer '])
      expect(await statusOf({ authorization })).toBe(401);
  });

  test('a session holds on every replica until it is ended or runs out', async () => {
    const headers = headersAfter(await signIn({ ...OFFICIAL, name: ' official  ONE' }));
    expect(await statusOf(headers, 1)).toBe(200);
    expect((await send(ACCOUNT_ROUTES.whoAmI, { headers })).json.session.name).toBe(OFFICIAL.name);
    expect((await send(ACCOUNT_ROUTES.setupToken, { headers })).status).toBe(403);
    expect(await statusOf({ cookie: headers.cookie.replace('=', '=x') })).toBe(401);
    await send(ACCOUNT_ROUTES.signOut, { headers, replica: 1 });
    expect(await statusOf(headers)).toBe(401);

    const again = headersAfter(await signIn());
    expect(await statusOf(again)).toBe(200);
    await sql.query('update account_sessions set expires_at = now()');
    expect(await statusOf(again)).toBe(401);
  });

  test('cookies are hidden from scripts and other sites, and Secure behind HTTPS', async () => {
    const plain = (await signIn()).cookies;
    const proxied = (await signIn(OFFICIAL, { headers: { 'x-forwarded-proto': 'https' } })).cookies;
    expect([...plain, ...proxied].map((cookie) => /HttpOnly.*SameSite=Strict/.test(cookie))).toEqual(
      Array(4).fill(true),
    );
    expect([...plain, ...proxied].map((cookie) => cookie.includes('; Secure'))).toEqual([false, false, true, true]);
  });

  test('neither the database nor the log holds a password or a session', async () => {
    await signIn({ name: OFFICIAL.password, password: 'typed in the wrong field' });
    const session = /=([^;]+)/.exec((await signIn()).cookies[0])[1];
    let kept = readFileSync(installation.process('server').logFile, 'utf8');
    for (const table of ['accounts', 'account_sessions', 'account_attempts', 'account_log']) {
      kept += JSON.stringify((await sql.query(`select * from ${table}`)).rows);
    }
    expect(kept).toContain('$scrypt$ln=17,r=8,p=1$');
    expect(kept).not.toContain(OFFICIAL.password);
    expect(kept).not.toContain(session);
  });

  test('a form on another site cannot sign in', async () => {
    for (const headers of [{ 'content-type': 'text/plain' }, { 'sec-fetch-site': 'cross-site' }]) {
      expect(await signIn(OFFICIAL, { headers })).toMatchObject({ status: 403, cookies: [] });
    }
  });

  test('an unknown name gets the answer of a wrong password', async () => {
    const wrong = await signIn({ ...OFFICIAL, password: 'not the password' });
    expect(wrong).toMatchObject({ status: 401, cookies: [] });
    expect(await signIn({ ...OFFICIAL, name: 'Nobody' })).toEqual(wrong);
  });

  test('ten attempts in all are allowed, and a browser that has signed in before keeps its own', async () => {
    const known = { cookie: headersAfter(await signIn()).cookie.replace(/^[^;]*; /, '') };
    const guesses = await Promise.all(
      range(14).map((index) => signIn({ ...OFFICIAL, password: `guess ${index}` }, { replica: index % 2 })),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
    expect((await signIn()).json.message).toMatch(/too many attempts. Try again in 1[45] minutes/);
    expect((await signIn(OFFICIAL, { headers: { cookie: `${known.cookie}x` } })).status).toBe(429);
    expect((await signIn(OFFICIAL, { headers: known })).status).toBe(200);
    await sql.query('update account_attempts set expires_at = now()');
    expect((await signIn()).status).toBe(200);
  });

  testTeam(() => ({ installation, origins, sql, first: OFFICIAL.name }));
  testTwoOfficials(() => ({ installation, origins, sql }));

  test('reset-admin gives a link into one account, and leaves the others alone', async () => {
    const headers = headersAfter(await signIn());
    const refusal = (words) => ({ status: 1, stderr: expect.stringContaining(words) });
    expect(resetAdmin({ DATABASE_URL: '' })).toMatchObject(refusal('set DATABASE_URL'));
    expect(resetAdmin({ DATABASE_URL: databaseUrl })).toMatchObject(refusal('Official One, Official Two'));
    expect(await statusOf(headers)).toBe(200);

    const { path } = JSON.parse(resetAdmin({ DATABASE_URL: databaseUrl }, '--name', 'official one', '--json').stdout);
    expect(await statusOf(headers)).toBe(401);
    const { call } = await accept(installation.url, { token: path.split('#')[1] });
    const { members } = await call(TEAM_ROUTES.members, {});
    expect(members.filter(({ state }) => state !== 'active').map(({ name }) => name)).toEqual(['Leaver']);
    expect((await call(TEAM_ROUTES.log, { search: 'command line' })).entries).toHaveLength(1);
  });
});
