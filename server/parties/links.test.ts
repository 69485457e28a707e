import { expect, onTestFinished, test } from 'vitest';
import { PARTY_ROUTES } from '@tabella/shared/api/party';
import { systemClock } from '@tabella/shared/clock';
import { party } from '@tabella/shared/testing/parties';
import { Api } from '@tabella/service/api';
import { listen } from '@tabella/service/listen';
import { createLogger } from '@tabella/service/logger';
import { httpConnection } from './connection.ts';
import { PartyLinks } from './links.ts';

const known = (id) => ({ id, name: id, keys: party(id).identity.keys });

/** Links to services that each claim to be the guardian given. */
async function linksTo(...claims) {
  const urls = await Promise.all(
    claims.map(async (claim) => {
      const api = new Api();
      api.handle(PARTY_ROUTES.identity, () => ({
        role: 'guardian',
        name: claim,
        keys: party(claim.slice(0, 10)).identity.keys,
      }));
      const http = await listen(api.app, { host: '127.0.0.1', port: 0 }, createLogger('test'));
      onTestFinished(() => http.close());
      return `http://127.0.0.1:${http.port}`;
    }),
  );
  return new PartyLinks({ ...known('server'), identity: party('server').identity }, systemClock, {
    registrar: httpConnection(urls[0]),
    guardians: urls.map(httpConnection),
    auditors: [],
  });
}

test("a guardian that claims another's keys does not get that one's requests", async () => {
  const links = await linksTo('guardian-2', 'guardian-2');
  await expect(links.to(known('guardian-1'))).rejects.toThrow('keys of guardian-1');
  expect(await links.to(known('guardian-2'))).toBe(links.guardians[1]);
});

test('guardians are found after their addresses changed places', async () => {
  const links = await linksTo('guardian-2', 'guardian-1');
  expect(await links.to(known('guardian-1'))).toBe(links.guardians[1]);
});

test('an answer of unreasonable length is cut off', async () => {
  const links = await linksTo(`guardian-1${' '.repeat(1_000_000)}`);
  await expect(links.to(known('guardian-1'))).rejects.toThrow('too long');
});
