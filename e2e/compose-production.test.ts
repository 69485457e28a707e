import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { hasCompose, PRODUCTION, readCompose } from './testing/compose.ts';
import { readDockerfile } from './testing/dockerfile.ts';

const stages = readDockerfile(packagePath('Dockerfile'));

describe.skipIf(!hasCompose)('the production profile', () => {
  let services;
  const where = (holds) => Object.keys(services).filter((name) => holds(services[name], name));
  beforeAll(() => void ({ services } = readCompose(PRODUCTION)));

  test('needs a domain', () => {
    expect(() => readCompose({ ...PRODUCTION, TABELLA_DOMAIN: '' })).toThrow('Set TABELLA_DOMAIN');
  });

  test('publishes only the proxy, which runs the tested Caddyfile and can reach the server', () => {
    const { proxy, server } = services;
    expect(where(({ ports }) => ports)).toEqual(['proxy']);
    expect(proxy.ports.map(({ published }) => published)).toEqual(['80', '443']);
    const { copies, entrypoint } = stages.get(proxy.build.target);
    expect(copies).toMatchObject([{ source: 'deploy/Caddyfile', target: entrypoint.at(-1) }]);
    const upstream = `server:${server.environment.TABELLA_PORT}`;
    expect(proxy.environment).toEqual({ TABELLA_DOMAIN: 'vote.example.org', TABELLA_UPSTREAM: upstream });
    expect(server.networks).toMatchObject(proxy.networks);
    expect(server.environment.TABELLA_TRUST_PROXY).toBe('uniquelocal');
  });

  test('puts the domain on cards and in links, and has no sample and no mail catcher', () => {
    expect(services.registrar.environment.TABELLA_PUBLIC_URL).toBe('https://vote.example.org');
    expect(services.welcome.command.at(-1)).toBe('https://vote.example.org');
    const started = where(({ profiles }) => !profiles).map((name) => [
      name,
      services[name].command,
      services[name].environment,
    ]);
    expect(JSON.stringify(started)).not.toMatch(/sample|mail/i);
  });

  test('starts everything that lasts again at boot, and nothing as root', () => {
    expect(where(({ profiles, restart }) => !profiles && restart !== 'unless-stopped')).toEqual(['welcome']);
    for (const service of Object.values(services)) {
      expect(service).toMatchObject({ user: '1000:1000', read_only: true, cap_drop: ['ALL'] });
      const owned = /install -d -o 1000 -g 1000 -m 700 ([^&]+)/.exec(
        stages.get(service.build.target).runs.join('&'),
      )[1];
      for (const { target } of service.volumes ?? []) expect(owned.split(/\s+/)).toContain(target);
    }
  });

  test("restores into every party's volume, and into the server's database", () => {
    const { volumes, entrypoint, environment } = services.restore;
    for (const name of where((service) => service.environment?.TABELLA_ONE_MACHINE))
      expect(volumes).toContainEqual(expect.objectContaining({ source: name, target: join(entrypoint.at(-1), name) }));
    expect(services.server.environment).toMatchObject(environment);
  });
});
