/** What scripts/make-fixtures.mjs runs. Every key and code in the fixtures is made for them, and protects nothing. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { create } from 'tar';
import { backup } from '@tabella/cli/party/backups';
import { readExample } from '@tabella/cli/simulate/scenario';
import { ACCOUNT_ROUTES } from '@tabella/shared/api/account';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { methodOf, SuiteName } from '@tabella/shared/election/suite';
import { startTestInstallation } from './installation.ts';

const ACCOUNT = { name: 'Official One', password: 'the password of a fixture' };
const ANSWERS = ['yes', 'no', 'yes'];
/** Made again by every start. */
const PASSING = /(^|\/)(logs|tabella\.lock|store\.mdb-lock|api-token|metrics-token)$/;

const choice = (answer) => [{ kind: 'referendum', answer }];

async function referendum(installation, suite, voters) {
  const few = methodOf({ suite }) === 'trip-wires' ? { tripWires: 2 } : {};
  const definition = { ...(await readExample('referendum')), suite, ...few, closesAt: '2199-01-01T00:00:00Z' };
  return installation.createElection({ definition, voters });
}

async function withInstallation(use) {
  const installation = await startTestInstallation({ auditors: 1 });
  return use(installation).finally(() => installation.stop());
}

async function makeRecords(installation, folder) {
  const records = {};
  for (const suite of SuiteName.options) {
    const election = await referendum(installation, suite, ANSWERS.length + 1);
    for (const [index, answer] of ANSWERS.entries()) await election.vote(election.cards[index], choice(answer));
    const result = await election.count();
    writeFileSync(
      join(folder, `${suite}.tar.gz`),
      gzipSync(await installation.call(BOARD_ROUTES.record, election.params)),
    );
    records[suite] = { fingerprint: election.fingerprint, ballots: ANSWERS.length, result };
  }
  return records;
}

/** An open election of each method, each with one vote in and one card left. */
async function makeDataFolder(installation, folder) {
  const { token } = await installation.call(ACCOUNT_ROUTES.setupToken, {});
  await installation.call(ACCOUNT_ROUTES.setUp, {}, { token, ...ACCOUNT });
  const elections = [];
  for (const suite of ['ristretto255', 'post-quantum']) {
    const { id, fingerprint, cards, vote } = await referendum(installation, suite, 2);
    await vote(cards[0], choice('no'));
    elections.push({ id, suite, fingerprint, unusedCard: cards[1] });
  }
  await Promise.all(installation.processes.map((each) => each.stop()));
  await backup('server', join(folder, 'server.tabella-backup'), { data: join(installation.folder, 'server') });

  const file = join(folder, 'data.tar');
  const options = { file, cwd: installation.folder, portable: true, filter: (path) => !PASSING.test(path) };
  await create(options, readdirSync(installation.folder));
  // The parties' copies of a board lie megabytes apart, which is beyond gzip.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(`${file}.br`, brotliCompressSync(readFileSync(file), { params }));
  rmSync(file);
  return { account: ACCOUNT, elections };
}

export async function makeFixtures(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const records = await withInstallation((installation) => makeRecords(installation, folder));
  const data = await withInstallation((installation) => makeDataFolder(installation, folder));
  writeFileSync(join(folder, 'expected.json'), `${JSON.stringify({ records, data }, null, 2)}\n`);
}
