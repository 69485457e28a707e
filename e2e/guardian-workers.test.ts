import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { PartyProcess } from '@tabella/cli/local/party-process';
import { startTestInstallation } from './testing/installation.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';

const PATIENTLY = { timeout: 90_000, interval: 50 };
const referendum = (id) => ({ id, kind: 'referendum', title: `Question ${id}`, majority: 'simple' });
/** A list for each contest, and each list begins with another guardian. The first guardian begins three of these. */
const definition = { version: 1, title: 'Five questions', contests: ['a', 'b', 'c', 'd', 'e'].map(referendum) };

/** While the test holds this lock, a worker that has done a batch cannot deliver it. */
const GATE = `
  create function gate() returns trigger language plpgsql as $$
  begin perform pg_advisory_xact_lock_shared(1); return new; end $$;
  create trigger gate before insert on tabella_queue_1.chunks for each row when (new.parcel <> 'input')
  execute function gate()`;

function logged(process, message) {
  const lines = readFileSync(process.logFile, 'utf8').split('\n').slice(0, -1);
  return lines.flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : [])).filter(({ msg }) => msg === message);
}

describe.skipIf(!hasPostgres)('a guardian with two worker processes', () => {
  let folder, postgres, database, installation, guardian;
  let workers = [];
  const count = async (from) => Number((await database.query(`select count(*) from ${from}`)).rows[0].count);
  const waitingAtGate = () => count(`pg_locks where locktype = 'advisory' and not granted`);
  const rowsLeft = async () => (await count('tabella_queue_1.chunks')) + (await count('graphile_worker.jobs'));

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'tabella-test-'));
    postgres = await startPostgres();
    const url = new URL(await postgres.createDatabase());
    database = new pg.Client(url.href);
    await database.connect();
    writeFileSync(join(folder, 'password'), `${url.password}\n`);
    url.password = '';
    const env = { GUARDIAN_DATABASE_URL: url.href, GUARDIAN_DATABASE_PASSWORD_FILE: join(folder, 'password') };

    installation = await startTestInstallation({
      guardians: 2,
      envFor: (party) => (party === 'guardian-1' ? env : {}),
    });
    guardian = installation.process('guardian-1');
    await database.query(GATE);

    const own = join(installation.folder, 'guardian-1');
    mkdirSync(join(folder, 'copy'));
    copyFileSync(join(own, 'key.json'), join(folder, 'copy', 'key.json'));
    const args = ['--data', join(folder, 'copy'), '--passphrase-file', join(own, 'passphrase'), '--threads', '1'];
    workers = ['worker-1', 'worker-2'].map(
      (name) =>
        new PartyProcess(
          name,
          ['guardian', 'worker', ...args],
          { ...process.env, ...env },
          join(folder, `${name}.log`),
        ),
    );
    await Promise.all(workers.map((worker) => worker.start()));
    await vi.waitUntil(() => logged(guardian, 'Workers are alive').at(-1)?.workers === 2, PATIENTLY);
  });

  afterAll(async () => {
    await Promise.all([installation?.stop(), ...workers.map((worker) => worker.stop()), database?.end()]);
    await postgres?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  /** Runs an election, and calls `meanwhile` at a moment when each worker is in the middle of a batch. */
  async function runElection(meanwhile) {
    const election = await installation.createElection({ definition, voters: 3 });
    await Promise.all(election.cards.map((card) => election.vote(card)));
    await database.query('select pg_advisory_lock(1)');
    const interruption = async () => {
      await expect.poll(waitingAtGate, PATIENTLY).toBe(2);
      await meanwhile();
      await database.query('select pg_advisory_unlock(1)');
    };
    const [result] = await Promise.all([election.count(), interruption()]);
    expect(await election.verify()).toMatchObject({ ok: true, ballots: 3, failures: [], blamed: [], result });
    await expect.poll(rowsLeft, PATIENTLY).toBe(0);
    return election;
  }

  test('has all its shuffles and decryptions done by them', async () => {
    const election = await runElection(() => undefined);
    const done = workers.map((worker) => logged(worker, 'Batch done'));
    expect(done.map(({ length }) => length > 0)).toEqual([true, true]);

    const jobs = logged(guardian, 'Done').filter((line) => line.election === election.id);
    for (const [task, action] of Object.entries({ shuffle: 'mix', verifyShuffle: 'verify', decrypt: 'decrypt' })) {
      const due = jobs.filter(({ job }) => job.startsWith(`${action} `)).length;
      expect(due).toBeGreaterThan(0);
      expect(done.flat().filter((line) => line.task === task).length).toBeGreaterThanOrEqual(due);
    }
    expect(logged(guardian, 'The guardian does this batch itself')).toEqual([]);
  });

  test("has a killed worker's batch done again by the other", async () => {
    const [victim, survivor] = workers;
    await runElection(() => victim.stop('SIGKILL'));
    const { batch } = logged(victim, 'Batch taken').at(-1);
    expect(logged(victim, 'Batch done').map((line) => line.batch)).not.toContain(batch);
    expect(logged(survivor, 'Batch done').map((line) => line.batch)).toContain(batch);
    expect(logged(guardian, 'Workers are alive').at(-1).workers).toBe(1);
    expect(logged(guardian, 'The guardian does this batch itself')).toEqual([]);
  });
});
