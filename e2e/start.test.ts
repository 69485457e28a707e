import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePorts } from '@tabella/cli/local/ports';
import { readSecretFile } from '@tabella/cli/party/passphrase';
import { officialClient } from '@tabella/cli/simulate/official';
import { castVote, randomChoices } from '@tabella/cli/simulate/voter';
import { findProgram } from '@tabella/cli/tools/programs';
import { packagePath } from '@tabella/native/package-root';
import { httpTransport } from '@tabella/service/http-transport';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { available } from './testing/available.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';
import { eventually, launch, plainEnv, tabella } from './testing/processes.ts';

const hasPs = available('ps', findProgram('ps'));
const SAMPLE = { election: 'sample' };
const SAMPLE_IDS = ['sample-link', 'sample', 'sample-post-quantum'];
const runs = [];

/** `npm start` in a process group of its own, as a terminal runs it. */
function npmStart({ data, port }, env = {}) {
  const command = ['npm', 'start', '--', '--data', data, '--port', String(port)];
  const run = launch(command, { cwd: packagePath(), env: { ...plainEnv(), ...env }, detached: true });
  const processes = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,pgid=,stat=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([, , group, state]) => Number(group) === run.pid && !state.startsWith('Z'))
      .map(([pid, parent, , , ...words]) => ({ pid: Number(pid), parent: Number(parent), line: words.join(' ') }));
  const started = {
    ...run,
    processes,
    party: (name) => processes().find(({ line }) => line.includes(`--name ${name} `)),
    ready: () => run.until(() => expect(run.said.stdout).toContain('Stop with Ctrl-C')),
    allGone: () => eventually(() => expect(processes()).toEqual([])),
    pressCtrlC: () => process.kill(-run.pid, 'SIGINT'),
  };
  runs.push(started);
  return started;
}

function killLeftovers() {
  for (const run of runs.splice(0)) if (run.processes().length > 0) process.kill(-run.pid, 'SIGKILL');
}

async function newPlace(parent) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  return { data: join(parent, 'data'), port, url, call: createClient(httpTransport(url)) };
}

// One installation's life, in order.
describe.skipIf(!hasPs)('npm start', () => {
  let parent, place, run, before;
  const status = () => place.call(BOARD_ROUTES.status, SAMPLE);
  const official = () =>
    officialClient({ url: place.url, apiToken: readSecretFile(join(place.data, 'server', 'api-token')) });

  async function voteWithSampleCard() {
    const { manifest, ballots } = await status();
    const [card] = (await place.call(BOARD_ROUTES.sampleCards, SAMPLE)).cards;
    const choices = randomChoices(manifest, card, integerSource(seededRandom('a visitor')));
    await castVote(httpTransport(place.url), 'sample', card, choices);
    expect((await status()).ballots).toBe(ballots + 1);
  }

  beforeAll(async () => {
    parent = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    place = await newPlace(parent);
    mkdirSync(place.data);
    chmodSync(place.data, 0o755);
  });
  afterAll(() => {
    killLeftovers();
    rmSync(parent, { recursive: true, force: true, maxRetries: 5 });
  });

  test('Ctrl-C while the parties are starting leaves no process', async () => {
    run = npmStart(place);
    await run.until(() => expect(existsSync(join(place.data, 'server', 'tabella.lock'))).toBe(true), 20);
    expect(run.processes().filter(({ line }) => line.includes('--one-machine'))).toHaveLength(8);
    run.pressCtrlC();
    await run.allGone();
    expect(run.said.stdout).not.toContain('ready');
  });

  test('the parties end when their parent is killed, half way through the sample election', async () => {
    run = npmStart(place);
    await run.until(() => expect(run.said.stderr).toContain('Preparing the sample election'));
    const { parent: starter } = run.party('server');
    before = await run.until(async () => {
      const seen = await status();
      expect(seen.cards.live).toBeGreaterThan(0);
      return seen;
    }, 20);
    process.kill(starter, 'SIGKILL');
    await run.allGone();
    expect(run.said.stdout).not.toContain('ready');
  });

  test('the next start completes a sample of each way of voting, and prints links to them', async () => {
    run = npmStart(place);
    await run.ready();
    expect(run.said.stderr).toMatch(/^Arithmetic: /m);
    expect(await status()).toMatchObject({ fingerprint: before.fingerprint, sample: true, phase: 'open' });
    const samples = await Promise.all(SAMPLE_IDS.map((election) => place.call(BOARD_ROUTES.status, { election })));
    expect(samples.map(({ manifest }) => manifest.casting)).toEqual(['link', 'return-codes', 'cast-or-audit']);
    for (const { ballots } of samples) expect(ballots).toBeGreaterThanOrEqual(12);

    const links = run.said.stdout.match(/http:\S+/g);
    expect(links).toEqual([
      ...SAMPLE_IDS.map((id) => `${place.url}/e/${id}/samples`),
      `${place.url}/`,
      expect.stringContaining(`${place.url}/dashboard/setup#`),
    ]);
    for (const link of links) expect((await fetch(link)).status, link).toBe(200);
    const account = {
      token: new URL(links.at(-1)).hash.slice(1),
      name: 'Official One',
      password: 'seven lamps in a row',
    };
    expect(await place.call(ACCOUNT_ROUTES.setUp, {}, account)).toMatchObject({ name: account.name });
  });

  test('the data folder is closed to other users', () => {
    for (const name of ['.', ...readdirSync(place.data)])
      expect(statSync(join(place.data, name)).mode & 0o077, name).toBe(0);
  });

  test('a second start on its folder or its port is refused, and disturbs nothing', async () => {
    const running = run.processes();
    const again = await tabella('start', '--data', place.data, '--port', String(place.port)).ended;
    expect(again).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use by another Tabella') });

    const beside = await tabella('start', '--data', join(parent, 'other'), '--port', String(place.port)).ended;
    expect(beside).toMatchObject({ status: 1, stderr: expect.stringContaining(`Port ${place.port} is taken`) });
    expect(readdirSync(parent)).toEqual(['data']);
    expect(run.processes()).toEqual(running);
  });

  test('parties that crash are started again, and an unused sample card votes', async () => {
    // Two guardians, since three of the four would do without them.
    const crashed = ['server', 'guardian-1', 'guardian-2'];
    for (const name of crashed) process.kill(run.party(name).pid, 'SIGKILL');
    for (const name of crashed) await run.until(() => expect(run.said.stderr).toContain(`The ${name} stopped`));
    await run.until(async () => {
      const { parties } = await official()(OFFICIAL_ROUTES.installation, {});
      expect(parties.filter(({ fingerprint }) => fingerprint === null)).toEqual([]);
    });
    await voteWithSampleCard();
  });

  test('Ctrl-C leaves no process, and starting again keeps everything and adds nothing', async () => {
    before = await status();
    run.pressCtrlC();
    await run.allGone();

    run = npmStart(place);
    await run.ready();
    expect(run.said.stderr).not.toContain('Preparing');
    expect(run.said.stdout).toContain(`${place.url}/dashboard\n`);
    expect(await status()).toEqual(before);
    await voteWithSampleCard();
  });

  test('the parties end when npm alone is killed', async () => {
    expect(run.party('server')).toBeDefined();
    process.kill(run.pid, 'SIGKILL');
    await run.allGone();
  });
});

test.skipIf(!hasPs || !hasPostgres)(
  'DATABASE_URL is used, but not a database that another data folder made',
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const place = await newPlace(scratchFolder());
    onTestFinished(killLeftovers);
    const DATABASE_URL = await postgres.createDatabase();

    const run = npmStart(place, { DATABASE_URL });
    await run.ready();
    expect(await place.call(BOARD_ROUTES.status, SAMPLE)).toMatchObject({ phase: 'open', ballots: 12 });
    expect(existsSync(join(place.data, 'server', 'database'))).toBe(false);
    expect(JSON.stringify([run.said, run.processes()])).not.toContain(new URL(DATABASE_URL).password);
    run.pressCtrlC();
    await run.allGone();

    rmSync(place.data, { recursive: true });
    const withOtherKeys = npmStart(place, { DATABASE_URL });
    expect(await withOtherKeys.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('another key file') });
    await withOtherKeys.allGone();
  },
);

test('a folder that holds other files is refused and left as it is', async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'notes.txt'), '');
  // The port is taken too, so that nothing starts even if the folder is accepted.
  const holder = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => holder.close());
  await once(holder, 'listening');

  const { status, stderr } = await tabella('start', '--data', folder, '--port', String(holder.address().port)).ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining('holds other files')]);
  expect([readdirSync(folder), statSync(folder).mode & 0o777]).toEqual([['notes.txt'], 0o755]);
});
