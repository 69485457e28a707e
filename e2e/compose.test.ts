import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SimulatedOfficial } from '@tabella/cli/simulate/official';
import { readExample } from '@tabella/cli/simulate/scenario';
import { packagePath } from '@tabella/native/package-root';
import { describeWithAddon } from '@tabella/native/testing/addon';
import { startMailServer } from '@tabella/registrar/testing/mail-server';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { MAIL_ROUTES } from '@tabella/shared/api/mail';
import { httpTransport } from '@tabella/service/http-transport';
import { hasCompose, PlainProject, readCompose } from './testing/compose.ts';
import { inCheckout, readDockerfile } from './testing/dockerfile.ts';
import { hasPostgres } from './testing/postgres.ts';
import { eventually, launch } from './testing/processes.ts';

const PARTIES = [
  'auditor-1',
  'auditor-2',
  'guardian-1',
  'guardian-2',
  'guardian-3',
  'guardian-4',
  'registrar',
  'server',
];
const LASTING = ['database', ...PARTIES].sort();
const SAMPLE = { election: 'sample' };
const stages = readDockerfile(packagePath('Dockerfile'));

describe('the Dockerfile', () => {
  const admitted = readFileSync(packagePath('.dockerignore'), 'utf8').match(/(?<=^!).+/gm);

  test('copies only what exists, and what the build is given', () => {
    for (const copy of [...stages.values()].flatMap(({ copies }) => copies)) {
      if (copy.from) expect([...stages.keys()]).toContain(copy.from);
      const source = inCheckout(stages, copy);
      // A checkout without Rust has no addon. The tests that run the services do copy it.
      if (source === undefined || source === 'native/tabella.node') continue;
      expect(existsSync(packagePath(source)), source).toBe(true);
      if (!copy.from) expect(['.', ...admitted]).toContain(source.split('/')[0]);
    }
  });

  test('is given every workspace, and no data folder', () => {
    const { workspaces } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
    expect(admitted).toEqual(expect.arrayContaining(workspaces));
    expect(admitted).not.toContain('data');
    expect(readFileSync(packagePath('.dockerignore'), 'utf8')).toMatch(/^\*$/m);
  });

  test('requires the native addon', () => {
    expect(stages.get('build').runs.join()).toContain('npm run build -- --required');
    expect(stages.get('tabella').env.TABELLA_BACKEND).toBe('native');
  });
});

describe.skipIf(!hasCompose)('the compose file', () => {
  let services, mail;
  const where = (holds) =>
    Object.keys(services)
      .filter((name) => holds(services[name]))
      .sort();
  beforeAll(() => void ({ mail, ...services } = readCompose().services));

  test('has a confined mail catcher on loopback, and lets only the registrar and the server out', () => {
    expect(mail).toMatchObject({ user: '1000:1000', read_only: true, ports: [{ host_ip: '127.0.0.1', target: 8025 }] });
    expect(where(({ networks }) => Object.keys(mail.networks).some((name) => name in networks))).toEqual(['registrar']);
    const { networks: all } = readCompose();
    expect(where(({ networks }) => Object.keys(networks).some((name) => !all[name].internal))).toEqual([
      'registrar',
      'server',
    ]);
  });

  test('builds every service from a stage of the Dockerfile', () => {
    expect(where(() => true)).toEqual([...LASTING, 'simulate', 'welcome']);
    expect(where(({ profiles }) => profiles?.includes('simulate'))).toEqual(['simulate']);
    for (const { build } of Object.values(services)) {
      expect(join(build.context, build.dockerfile)).toBe(packagePath('Dockerfile'));
      expect([...stages.keys()]).toContain(build.target);
    }
  });

  test('runs nothing as root, and mounts volumes only on folders that the user owns', () => {
    for (const service of Object.values(services)) {
      const { user, runs } = stages.get(service.build.target);
      expect(user).toBe('1000:1000');
      expect(service).toMatchObject({ user, read_only: true, cap_drop: ['ALL'] });
      const owned = /install -d -o 1000 -g 1000 -m 700 ([^&]+)/.exec(runs.join('&'))[1].trim().split(' ');
      for (const { type, target } of service.volumes) expect([type, owned.includes(target)]).toEqual(['volume', true]);
    }
  });

  test('checks the health of whatever keeps running, and waits for it', () => {
    expect(where(({ healthcheck }) => healthcheck?.test)).toEqual(LASTING);
    const conditions = Object.values(services).flatMap(({ depends_on = {} }) => Object.values(depends_on));
    expect(new Set(conditions.map(({ condition }) => condition))).toEqual(new Set(['service_healthy']));
  });

  test('gives each party a volume of its own, and each secret only to those who need it', () => {
    const mounting = (volume) => where(({ volumes }) => volumes.some(({ source }) => source === volume));
    const all = Object.values(services).flatMap(({ volumes }) => volumes.map(({ source }) => source));
    expect(Object.fromEntries(all.map((volume) => [volume, mounting(volume)]))).toEqual({
      ...Object.fromEntries(LASTING.map((name) => [name, [name]])),
      identities: PARTIES,
      'database-password': ['database', 'server'],
      'api-token': ['server', 'simulate', 'welcome'],
    });
  });

  test('holds no secret', () => {
    const settings = [...Object.values(services), ...stages.values()].flatMap(({ environment, env }) =>
      Object.entries(environment ?? env),
    );
    const secrets = settings.filter(([name]) => /PASS|SECRET|TOKEN|KEY/.test(name));
    expect(secrets.length).toBeGreaterThan(0);
    for (const [name, value] of secrets) expect(`${name}=${value}`).toMatch(/_FILE=\/secrets\//);
    expect(new URL(services.server.environment.DATABASE_URL).password).toBe('');
  });

  test("publishes only the server's port, on loopback, and lets only the server reach the database", () => {
    expect(where(({ ports }) => ports)).toEqual(['server']);
    const target = Number(services.server.environment.TABELLA_PORT);
    expect(services.server.ports).toMatchObject([{ host_ip: '127.0.0.1', published: '8080', target }]);
    expect(Object.keys(services.database.networks)).toEqual(['database']);
    expect(where(({ networks }) => 'database' in networks)).toEqual(['database', 'server']);
    expect(where(({ environment }) => environment.TABELLA_HOST === '0.0.0.0')).toEqual(PARTIES);
  });
});

describeWithAddon("the compose file's services", () =>
  describe.skipIf(!hasCompose || !hasPostgres)('as plain processes', () => {
    let project, call;
    const password = () => readFileSync(join(project.volume('database-password'), 'password'), 'utf8');

    async function query(login, text) {
      const address = { host: '127.0.0.1', port: Number(project.ports.database), database: 'tabella' };
      const client = new pg.Client({ ...address, user: 'tabella', ssl: false, ...login });
      try {
        await client.connect();
        return (await client.query(text)).rows;
      } finally {
        await client.end();
      }
    }

    beforeAll(async () => {
      project = await PlainProject.create(stages, { TABELLA_VOTERS: '5' });
      call = createClient(httpTransport(`http://127.0.0.1:${project.ports.server}`));
    });
    afterAll(() => project?.remove());

    test('a health check fails while its service is not there', async () => {
      expect([await project.isHealthy('server'), await project.isHealthy('database')]).toEqual([false, false]);
    });

    test('"up" gives the sample election and prints its links', async () => {
      const { welcome } = await project.up();
      expect(welcome.status, welcome.stderr).toBe(0);
      expect(await call(BOARD_ROUTES.status, SAMPLE)).toMatchObject({ sample: true, phase: 'open', ballots: 12 });
      expect((await call(BOARD_ROUTES.sampleCards, SAMPLE)).cards.length).toBeGreaterThan(0);
      const links = welcome.stdout.match(/http:\S+/g).map((link) => new URL(link));
      expect(links.map(({ host }) => host)).toEqual(Array(5).fill(`localhost:${project.ports.server}`));
      for (const { pathname } of links)
        expect((await fetch(`http://127.0.0.1:${project.ports.server}${pathname}`)).status).toBe(200);

      const [, service, command] = /docker compose exec (\S+) (node .*)/.exec(welcome.stdout);
      const key = (await launch(command.split(' ')).ended).stdout.trim();
      expect([service, key]).toEqual(['server', expect.stringMatching(/^\w{5}(-\w{5}){4}$/)]);
      expect(JSON.stringify([welcome, (await project.start('server')).said])).not.toContain(key);
    });

    test('PostgreSQL holds the board, and takes only the password that was made for it', async () => {
      expect(password()).toMatch(/^[0-9a-f]{64}$/);
      expect(statSync(join(project.volume('database-password'), 'password')).mode & 0o077).toBe(0);
      const login = { password: password() };
      expect(await query(login, 'select id from elections')).toContainEqual({ id: 'sample' });
      expect(await query(login, 'show is_superuser')).toEqual([{ is_superuser: 'off' }]);
      await expect(query({ password: 'wrong' }, 'select 1')).rejects.toThrow('password authentication failed');
      await expect(query({ ...login, user: 'postgres' }, 'select 1')).rejects.toThrow('no pg_hba.conf entry');
    });

    test('the parties share nothing but public keys', () => {
      const folder = project.volume('identities');
      const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
      const shared = readdirSync(folder)
        .filter((file) => file !== 'backup-lock.json')
        .map(read);
      expect(Object.keys(read('backup-lock.json').lock)).toEqual(['opensWith', 'scrypt', 'publicKey']);
      expect(shared.map(({ name }) => name.toLowerCase().replace(' ', '-')).sort()).toEqual(PARTIES);
      for (const identity of shared) expect(Object.keys(identity)).toEqual(['role', 'name', 'keys']);
    });

    test('the simulate profile runs voters against it', async () => {
      const { status, stdout, stderr } = await (await project.start('simulate')).ended;
      expect(status, stderr).toBe(0);
      expect(stdout).toMatch(/Ballots counted: 5\nRecord: +verified\nResult: +what the voters meant/);
    });

    test("the registrar sends a copy of its outbox to the mail catcher's address", async () => {
      const catcher = await startMailServer({ port: Number(project.ports.mail) });
      onTestFinished(catcher.close);
      const apiToken = readFileSync(join(project.volume('api-token'), 'token'), 'utf8').trim();
      const office = new SimulatedOfficial({ url: `http://127.0.0.1:${project.ports.server}`, apiToken }, 'caught');
      await office.create(await readExample('referendum'), [
        { id: '1', name: '', email: 'one@example.org', group: '' },
      ]);
      await office.cardsIssued();
      await office.call(MAIL_ROUTES.mailCards, { ...office.params, change: 'first' }, { language: 'en' });
      await eventually(() => expect(catcher.to('one@example.org')).toHaveLength(1));
    });

    test('"down" and "up" keep the election and the password', async () => {
      const before = [await call(BOARD_ROUTES.status, SAMPLE), password()];
      await project.down();
      expect((await project.up()).welcome.status).toBe(0);
      expect([await call(BOARD_ROUTES.status, SAMPLE), password()]).toEqual(before);
    });
  }),
);
