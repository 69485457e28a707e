import { expect, onTestFinished, test } from 'vitest';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { seededRandom } from '@tabella/shared/crypto/random';
import { ManualClock, settle } from '@tabella/shared/testing/manual-clock';
import { party } from '@tabella/shared/testing/parties';
import { InProcessServer } from './in-process-server.ts';

const { identity } = party('server');
const self = { role: 'server', name: 'Server', keys: identity.keys, identity };
const frozen = () => new Promise(() => undefined);

async function started() {
  const world = { clock: new ManualClock(), onWrite: () => undefined };
  const server = await InProcessServer.create({
    self,
    clock: world.clock,
    random: seededRandom('test'),
    parties: { registrar: frozen, guardians: [frozen] },
    onWrite: (...write) => world.onWrite(...write),
  });
  onTestFinished(() => server.close());
  await server.start();
  const call = createClient(withHeaders(server.transport, () => ({ authorization: `Bearer ${server.apiToken}` })));
  return Object.assign(world, { server, call });
}

test.each([
  ['before', []],
  ['after', ['Ada']],
])('a crash %s a commit loses the request and every timer, and leaves the accounts %j', async (moment, names) => {
  const world = await started();
  const { server, call, clock } = world;
  world.onWrite = (at, sql) => at === moment && sql.includes('insert into "accounts"') && server.crash();
  const body = { token: await server.app.setupToken(), name: 'Ada', password: 'correct horse battery' };
  await expect(call(ACCOUNT_ROUTES.setUp, {}, body)).rejects.toThrow('cannot be reached');
  await expect(call(ACCOUNT_ROUTES.whoAmI, {})).rejects.toThrow('not running');
  await settle();
  expect(clock.pendingTimers).toBe(0);

  await server.start();
  expect((await server.db.selectFrom('accounts').select('name').execute()).map(({ name }) => name)).toEqual(names);
  expect((await call(ACCOUNT_ROUTES.whoAmI, {})).needsSetup).toBe(names.length === 0);
});

test('it can crash while it starts, and start again', async () => {
  const world = await started();
  world.server.crash();
  world.onWrite = () => world.server.crash();
  await world.server.start();
  expect(world.server.running).toBe(false);
  world.onWrite = () => undefined;
  await world.server.start();
  expect(world.server.running).toBe(true);
});

test('it gives up on a frozen party by its own clock', async () => {
  const { call, clock } = await started();
  const { parties } = await clock.until(call(OFFICIAL_ROUTES.installation, {}));
  expect(parties.map(({ name }) => name)).toEqual(['Server', null, null]);
  expect(clock.elapsed()).toBe(5000);
});
