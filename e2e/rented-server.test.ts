import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePorts } from '@tabella/cli/local/ports';
import { withStore } from '@tabella/cli/party/operator';
import { readSecretFile } from '@tabella/cli/party/passphrase';
import { SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { readExample } from '@tabella/cli/simulate/scenario';
import { castVote } from '@tabella/cli/simulate/voter';
import { findProgram } from '@tabella/cli/tools/programs';
import { packagePath } from '@tabella/native/package-root';
import { hasPdftotext } from '@tabella/registrar/testing/pdf';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { FIRST_ROLL, OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { systemClock } from '@tabella/shared/clock';
import { Consents } from '@tabella/shared/party/consents';
import { RollbackGuard } from '@tabella/shared/party/rollback-guard';
import { readBackup } from '@tabella/service/backup/archive';
import { backupKey } from '@tabella/service/backup/lock';
import { partyOf } from '@tabella/service/backup/machine';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { available } from './testing/available.ts';
import { hasCaddy, startCaddy } from './testing/caddy.ts';
import { hasChromium, launchChromium, shows } from './testing/chromium.ts';
import { launch, plainEnv } from './testing/processes.ts';
import { visit } from './testing/voter-visit.ts';

const hasSystemdAnalyze = available('systemd-analyze', findProgram('systemd-analyze'));
const UNIT = packagePath('deploy', 'tabella.service');
const setting = (name) => new RegExp(`^${name}=(.*)$`, 'm').exec(readFileSync(UNIT, 'utf8'))[1];

test.skipIf(!hasSystemdAnalyze)('systemd finds no fault in the unit, which starts at boot and not as root', () => {
  // A copy, since systemd also judges a file's mode, and that of a checkout depends on its umask.
  const installed = join(scratchFolder(), 'tabella.service');
  writeFileSync(installed, readFileSync(UNIT), { mode: 0o644 });
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', installed], { encoding: 'utf8' });
  expect([status, stderr.split('\n').filter((line) => line.includes('tabella'))]).toEqual([0, []]);
  expect([setting('WantedBy'), setting('User')]).toEqual(['multi-user.target', 'tabella']);
});

describe.skipIf(!hasCaddy || !hasChromium || !hasPdftotext)("the unit's command, behind Caddy", () => {
  let folder, caddy, run, origin, office;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    const [port] = await freePorts(1);
    caddy = await startCaddy(folder, `127.0.0.1:${port}`);
    origin = `https://${caddy.domain}`;
    const here = {
      '/opt/tabella': packagePath(),
      '/var/lib/tabella': join(folder, 'data'),
      8080: port,
      '${TABELLA_DOMAIN}': caddy.domain,
    };
    const words = setting('ExecStart')
      .split(' ')
      .map((word) => word.replace(/\/opt\/tabella|\/var\/lib\/tabella|8080|\$\{\w+\}/, (found) => here[found]));
    const settings = Object.fromEntries(
      [...readFileSync(UNIT, 'utf8').matchAll(/^Environment=(.*)$/gm)]
        .flatMap(([, line]) => line.match(/"[^"]+"|\S+/g))
        .map((pair) => pair.replaceAll('"', '').split('=')),
    );
    run = launch(words, { env: { ...plainEnv(), ...settings } });
    await run.until(() => expect(run.said.stdout).toContain('Tabella is ready'));
    const apiToken = readSecretFile(join(folder, 'data', 'server', 'api-token'));
    office = new SimulatedOfficial({ url: `http://127.0.0.1:${port}`, apiToken }, 'statutes');
  });
  afterAll(async () => {
    await Promise.all([run?.stop(), caddy?.stop()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  test('holds no sample, prints links on the domain, and sends plain HTTP there', async () => {
    expect(await createClient(caddy.transport)(BOARD_ROUTES.elections, {})).toEqual({ elections: [] });
    expect(run.said.stdout.match(/http\S+/g)).toEqual([
      `${origin}/`,
      expect.stringContaining(`${origin}/dashboard/setup#`),
    ]);
    const plain = { host: '127.0.0.1', port: caddy.httpPort, headers: { host: 'localhost' }, agent: false };
    const answer = await new Promise((resolve, reject) => request(plain, resolve).on('error', reject).end());
    expect(answer.resume().headers.location).toBe(`${origin}/`);
  });

  test('prints the domain on cards, and takes their votes over HTTPS', async () => {
    const definition = await readExample('referendum');
    await office.create(definition, simulatedRoll(definition, 1));
    await office.cardsIssued();
    await office.open();
    const input = await office.call(OFFICIAL_ROUTES.cardsPdf, { ...office.params, change: FIRST_ROLL, paper: 'a4' });
    expect(execFileSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' })).toContain(
      `${caddy.domain}/vote/statutes`,
    );
    const { value: card } = await office.cards().next();
    await castVote(caddy.transport, office.id, card, [{ kind: 'referendum', answer: 'yes' }]);
    expect((await office.call(BOARD_ROUTES.status, office.params)).ballots).toBe(1);
  });

  test('lets an administrator download a backup of every party, see how to get its key, and consent after a restore', async ({
    onTestFinished,
  }) => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const admin = await visit(browser, origin, { id: '' }, { ignoreHTTPSErrors: true });
    const { page } = admin;
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const fill = (label, text) => page.getByLabel(label, { exact: true }).fill(text);
    await page.goto(run.said.stdout.match(/http\S+setup\S+/)[0]);
    await fill('Name', 'Official One');
    for (const label of ['Password', 'Password again']) await fill(label, 'four quite unrelated words');
    await press('Make the account');
    await page.getByRole('link', { name: 'See backups' }).click();
    expect(new Set((await page.context().cookies()).map(({ secure }) => secure))).toEqual(new Set([true]));

    await admin.reads('Nobody has the backup key yet');
    const [sudo, as, user, ...command] = (await admin.text('.backup-command')).match(/"[^"]+"|\S+/g);
    expect([sudo, as, user]).toEqual(['sudo', '-u', setting('User')]);
    const key = (await launch(command.map((word) => word.replaceAll('"', ''))).ended).stdout.trim();
    const logs = join(folder, 'data', 'logs');
    const logged = readdirSync(logs).map((name) => readFileSync(join(logs, name), 'utf8'));
    expect([run.said.stdout, run.said.stderr, ...logged].join()).not.toContain(key);
    await page.reload();
    await admin.reads('Nobody has tried it yet.');
    // A scheduled backup may be listed already, so a link does not show that this one is made.
    await Promise.all([page.waitForResponse((answer) => answer.request().method() === 'POST'), press('Back up now')]);
    await shows(admin.button('Back up now')).toBeEnabled();
    await page.getByRole('link', { name: 'Download' }).first().waitFor();
    await admin.audit('backups');

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download' }).first().click(),
    ]);
    const held = ['server'];
    for await (const member of await (await readBackup([readFileSync(await download.path())])).open(backupKey(key)))
      held.push(partyOf(member) ?? 'server');
    const { parties } = await office.call(OFFICIAL_ROUTES.installation, {});
    expect(new Set(held)).toEqual(new Set(parties.map(({ id }) => id)));

    // What a restore leaves in a guardian's store.
    await withStore(join(folder, 'data', 'guardian-2'), (store) =>
      new RollbackGuard(store, new Consents(store, systemClock), systemClock).note('restored'),
    );
    await page.reload();
    await press('Let them go on');
    await admin.audit('after-restore');
    await page.getByRole('dialog').getByRole('button', { name: 'Let them go on' }).click();
    await page.getByText('Restored guardians wait for consent').waitFor({ state: 'detached' });
  });

  test('Caddy logs nothing of a request, even of one that fails', async () => {
    await run.stop();
    expect((await caddy.transport({ method: 'GET', path: '/some-tracker', headers: {} })).status).toBe(502);
    await caddy.until(() => expect(caddy.said.stderr).toContain('"status":502'));
    expect(caddy.said.stderr).not.toMatch(/some-tracker|remote_|\/api\//);
  });
});
