import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { extract } from 'tar';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startInstallation } from '@tabella/cli/local/installation';
import { restore } from '@tabella/cli/party/backups';
import { InvitedGuardians } from '@tabella/cli/simulate/invited-guardians';
import { newLaptop } from '@tabella/cli/simulate/laptop';
import { voteByLink } from '@tabella/cli/simulate/link-voter';
import { SimulatedOfficial, officialClient } from '@tabella/cli/simulate/official';
import { castOnion } from '@tabella/cli/simulate/onion-voter';
import { downloadRecord } from '@tabella/cli/simulate/run-election';
import { SimulatedGuardian } from '@tabella/cli/simulate/visiting-guardian';
import { castVote } from '@tabella/cli/simulate/voter';
import { verifyAt } from '@tabella/cli/verify/verify-at';
import { backend } from '@tabella/native/backend';
import { packagePath } from '@tabella/native/package-root';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { systemRandom } from '@tabella/shared/crypto/random';
import { SuiteName } from '@tabella/shared/format/suites';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { httpTransport } from '@tabella/service/http-transport';
import { hasChromium, launchChromium, newProfile, shows } from './testing/chromium.ts';
import { eventually } from './testing/processes.ts';

const VERSIONS = [1, 2].map((version) => {
  const fixture = (name) => packagePath('fixtures', `version-${version}`, name);
  return { version, fixture, ...JSON.parse(readFileSync(fixture('expected.json'), 'utf8')) };
});
const runner = inlineRunner({ backend, random: systemRandom });
const verified = (file) => verifyAt(file, { runner });

describe.for(VERSIONS)('a record of version $version', ({ version, fixture, records }) => {
  test.for([...new Set([...SuiteName.options, ...Object.keys(records)])])(
    'verifies, with its result: %s',
    async (name) => {
      const { report, manifest } = await verified(fixture(`${name}.tar.gz`));
      const { fingerprint, ballots, result } = records[name];
      expect(report).toMatchObject({ ok: true, failures: [], fingerprint, ballots });
      expect([manifest.version, report.result]).toEqual([version, result]);
    },
  );
});

/** The pages are those of the election's own release, which the database holds, so no page object of today's fits. */
async function voteOnItsOwnPages(url, id, card) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await (await newProfile(browser)).newPage();
  const press = (name) => page.getByRole('button', { name }).click();
  await page.goto(`${url}/vote/${id}`);
  await page.getByRole('textbox', { name: 'Start code' }).fill(card.startCode);
  await press(/^Start$/);
  await page.getByRole('radio', { name: /^Yes/ }).check();
  await press('Continue');
  await press('Send my ballot');
  await shows(page.locator('.return-code .code')).toHaveText(card.returnCodes[0][0][0]);
  await press(/^Yes, /);
  await page.getByRole('textbox', { name: 'Confirmation code' }).fill(card.confirmationCode);
  await press('Cast my vote');
  await shows(page.locator('.finalisation-code .code')).toContainText(card.finalisationCode.slice(-4));
  return page;
}

describe.for(VERSIONS)('the data folder of version $version', ({ version, fixture, data: expected }) => {
  let parent, folder, installation;
  beforeAll(async () => {
    parent = mkdtempSync(join(tmpdir(), 'tabella-test-'));
    mkdirSync((folder = join(parent, 'data')));
    extract({ cwd: folder, sync: true, preserveOwner: false }).end(
      brotliDecompressSync(readFileSync(fixture('data.tar.br'))),
    );
    installation = await startInstallation({ folder, auditors: 1 });
  });
  afterAll(async () => {
    await installation?.stop();
    rmSync(parent, { recursive: true, force: true });
  });

  test('signs its official in', async () => {
    expect(await officialClient(installation)(ACCOUNT_ROUTES.signIn, {}, expected.account)).toMatchObject({
      name: expected.account.name,
    });
  });

  test.for(expected.elections)(
    'takes a $suite vote, and counts it with the one from then',
    async ({ id, suite, fingerprint, unusedCard }) => {
      const cast = suite === 'post-quantum' ? castOnion : castVote;
      const inBrowser = hasChromium && version === 1 && cast === castVote;
      const page = inBrowser ? await voteOnItsOwnPages(installation.url, id, unusedCard) : undefined;
      if (!page) await cast(httpTransport(installation.url), id, unusedCard, [{ kind: 'referendum', answer: 'yes' }]);
      const { status } = await new SimulatedOfficial(installation, id).closeAndCount();
      expect([status.fingerprint, status.manifest.version]).toEqual([fingerprint, version]);
      await page?.goto(`${installation.url}/e/${id}`);
      if (page) await shows(page.getByRole('main')).toContainText('Rejected');
      expect(status.result.contests).toMatchObject([{ total: { yes: 1, no: 1 } }]);
    },
  );

  for (const { id, fingerprint, usedCard, unusedCard, keys } of expected.link ? [expected.link] : [])
    test('takes votes by link, and counts them with two of the guardians’ key files from then', async () => {
      const { url } = installation;
      for (const card of [usedCard, unusedCard])
        await voteByLink(httpTransport(url), id, card, [{ kind: 'referendum', answer: 'yes' }]);
      const office = new SimulatedOfficial(installation, id);
      const returning = keys.map((saved) => new SimulatedGuardian(newLaptop(url, runner), saved));
      const guardians = new InvitedGuardians(office, returning);
      guardians.lose('guardian-2');
      const { status } = await office.closeAndCount(undefined, guardians);
      expect([status.fingerprint, status.result.contests]).toMatchObject([fingerprint, [{ total: { yes: 2, no: 3 } }]]);
    });

  test("restores its server's backup, which takes back both counts from the other parties", async () => {
    const [server, data] = [installation.process('server'), join(folder, 'server')];
    await server.stop();
    renameSync(data, join(parent, 'lost'));
    await restore('server', fixture('server.tabella-backup'), {
      data,
      passphraseFile: join(parent, 'lost', 'passphrase'),
    });
    await server.start();
    for (const { id, fingerprint } of expected.elections) {
      const file = join(parent, `${id}.tar`);
      await eventually(() => downloadRecord(installation.url, id, file));
      expect((await verified(file)).report).toMatchObject({ ok: true, fingerprint, ballots: 2, blamed: [] });
    }
  });
});
