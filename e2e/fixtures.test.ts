import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { extract } from 'tar';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startInstallation } from '@tabella/cli/local/installation';
import { restore } from '@tabella/cli/party/backups';
import { ElectionOffice, officialClient } from '@tabella/cli/simulate/official';
import { castOnion } from '@tabella/cli/simulate/onion-voter';
import { downloadRecord } from '@tabella/cli/simulate/run-election';
import { castVote } from '@tabella/cli/simulate/voter';
import { verifyAt } from '@tabella/cli/verify/verify-at';
import { backend } from '@tabella/native/backend';
import { packagePath } from '@tabella/native/package-root';
import { httpTransport } from '@tabella/service/http-transport';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { systemRandom } from '@tabella/shared/crypto/random';
import { SuiteName } from '@tabella/shared/election/suite';
import { inlineRunner } from '@tabella/shared/tasks/runner';
import { eventually } from './testing/processes.ts';

const fixture = (name) => packagePath('fixtures', 'version-1', name);
const { records, data: expected } = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
const verified = (file) => verifyAt(file, { runner: inlineRunner({ backend, random: systemRandom }) });

test.for(SuiteName.options)('the %s record of version 1 verifies, with its result', async (suite) => {
  const { report, manifest } = await verified(fixture(`${suite}.tar.gz`));
  expect(report).toMatchObject({ ok: true, failures: [], ...records[suite] });
  expect([manifest.suite, report.ballots]).toEqual([suite, 3]);
});

describe('the data folder of version 1', () => {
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
      await cast(httpTransport(installation.url), id, unusedCard, [{ kind: 'referendum', answer: 'yes' }]);
      const { status } = await new ElectionOffice(installation, id).closeAndCount();
      expect(status.fingerprint).toBe(fingerprint);
      expect(status.result.contests).toMatchObject([{ total: { yes: 1, no: 1 } }]);
    },
  );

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
