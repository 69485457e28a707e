import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { pino } from 'pino';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { backend } from '@tabella/native/backend';
import { systemClock } from '@tabella/shared/clock';
import { systemRandom } from '@tabella/shared/crypto/random';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { shuffleOf } from '@tabella/shared/tally/shuffle/state';
import { party } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { hasPostgres, startPostgres } from '../../../e2e/testing/postgres.ts';
import { connectQueue } from './queue-database.ts';
import { startQueueRunner } from './queue-runner.ts';
import { QueueStore } from './queue-store.ts';
import { startQueueWorker } from './queue-worker.ts';

const PATIENTLY = { timeout: 60_000, interval: 25 };
const ITSELF = 'The guardian does this batch itself';
const inline = inlineRunner({ backend, random: systemRandom });
const selfOf = (id) => ({ role: 'guardian', name: id, keys: party(id).identity.keys, identity: party(id).identity });

describe.skipIf(!hasPostgres)("a guardian's queue", () => {
  let postgres, url, database, work, falseShuffle;
  const count = async (from) => Number((await database.query(`select count(*) from ${from}`)).rows[0].count);
  const rowsLeft = async () => (await count('tabella_queue_1.chunks')) + (await count('graphile_worker.jobs'));

  beforeAll(async () => {
    postgres = await startPostgres();
    url = await postgres.createDatabase();
    database = new pg.Client(url);
    await database.connect();
    const played = new PlayedElection({ guardians: 1 }).ceremony();
    const cards = played.issue(2);
    played.open();
    for (const card of cards) played.vote(card);
    played.close().endCards().signBox();
    work = await played.checker.work(shuffleOf(played.state).lists[0], 'guardian-1', null);
    falseShuffle = { ...work, output: work.input, proof: played.task('shuffle', work).proof.content };
  });
  beforeEach(() => database.query('drop schema if exists tabella_queue_1 cascade'));
  afterAll(async () => {
    await database?.end();
    await postgres?.stop();
  });

  /** One end of the queue, with its log and the tasks that its own threads ran. They wait for `held`. */
  async function startEnd(start, { id = 'guardian-1', held } = {}) {
    const [lines, ran] = [[], []];
    const run = async (name, input) => {
      ran.push(name);
      await held;
      return inline.run(name, input);
    };
    const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
    const end = await start({ url, self: selfOf(id), clock: systemClock, threads: { parallelism: 2, run } }, log);
    let closed;
    const close = () => (closed ??= end.close());
    onTestFinished(close);
    return { end, close, ran, said: (message) => lines.filter(({ msg }) => msg.startsWith(message)) };
  }

  async function startBoth(options) {
    const [guardian, worker] = await Promise.all([startEnd(startQueueRunner), startEnd(startQueueWorker, options)]);
    await expect.poll(() => guardian.end.parallelism, PATIENTLY).toBe(4);
    return { guardian, worker };
  }

  test('carries shuffles, verdicts and errors, keeps other tasks at home, and leaves nothing', async () => {
    const { guardian, worker } = await startBoth();
    const { output, proof } = await guardian.end.run('shuffle', work);
    const shuffled = { ...work, output: { ...work.input, bytes: output.content }, proof: proof.content };
    expect(await guardian.end.run('verifyShuffle', shuffled)).toBeUndefined();
    expect(await guardian.end.run('verifyShuffle', falseShuffle)).toMatchObject({ refused: 'invalid-proof' });
    const broken = { ...work, contest: 'none' };
    const { message } = await inline.run('shuffle', broken).catch((error) => error);
    await expect(guardian.end.run('shuffle', broken)).rejects.toThrow(new Error(message));
    await guardian.end.run('checkSignatures', { checks: [] });

    expect(worker.ran).toEqual(['shuffle', 'verifyShuffle', 'verifyShuffle', 'shuffle']);
    expect(guardian.ran).toEqual(['checkSignatures']);
    await expect.poll(rowsLeft, PATIENTLY).toBe(0);
  });

  test('has no use for a worker with another key file, and says so', async () => {
    const [guardian] = await Promise.all([
      startEnd(startQueueRunner),
      startEnd(startQueueWorker, { id: 'guardian-2' }),
    ]);
    await expect
      .poll(() => guardian.said('No worker is alive').at(-1), PATIENTLY)
      .toHaveProperty('withAnotherKeyFileOrRelease', 1);
    await guardian.end.run('shuffle', work);
    expect([guardian.ran, guardian.end.parallelism]).toEqual([['shuffle'], 2]);
  });

  /** Lets `disturb` act while a worker holds a false shuffle's check. The guardian must still reach the true verdict. */
  async function disturbed(disturb) {
    const { guardian, worker } = await startBoth({ held: new Promise(() => undefined) });
    const verdict = guardian.end.run('verifyShuffle', falseShuffle);
    await expect.poll(() => worker.ran, PATIENTLY).toHaveLength(1);
    await disturb(worker);
    expect(await verdict).toMatchObject({ refused: 'invalid-proof' });
    expect(guardian.ran).toEqual(['verifyShuffle']);
    return { guardian, worker, cause: guardian.said(ITSELF)[0].cause };
  }

  test('does not believe an output that no worker wrote', async () => {
    const { cause } = await disturbed(() => database.query(`update tabella_queue_1.batches set output = 'input'`));
    expect(cause).toContain('not authentic');
  });

  test('gives a batch back to the guardian when the last worker leaves', async () => {
    const { guardian, cause } = await disturbed((worker) => worker.close());
    expect([cause, guardian.end.parallelism]).toEqual(['No worker is alive.', 2]);
    await expect.poll(rowsLeft, PATIENTLY).toBe(0);
  });

  test('outlasts its database, which may come back empty', async () => {
    const admin = new pg.Client(url.replace(/\w+$/, 'postgres'));
    await admin.connect();
    onTestFinished(() => admin.end());
    const allow = (may) => admin.query(`alter database ${database.database} allow_connections ${may}`);
    const { guardian, worker } = await disturbed(async () => {
      await allow(false);
      await database.query(
        `select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'tabella-guardian'`,
      );
    });
    const late = await startEnd(startQueueRunner);
    await late.end.run('shuffle', work);
    expect([late.ran, late.said('Its database cannot be used').length]).toEqual([['shuffle'], 1]);
    await late.close();
    await expect.poll(() => worker.said("The guardian's database cannot be used"), PATIENTLY).not.toEqual([]);

    await database.query('drop schema tabella_queue_1, graphile_worker cascade');
    await allow(true);
    await expect.poll(() => guardian.end.parallelism, PATIENTLY).toBe(4);
    guardian.end.run('shuffle', work).catch(() => undefined);
    await expect.poll(() => worker.ran, PATIENTLY).toEqual(['verifyShuffle', 'shuffle']);
  });

  test("is cleared of an earlier run's batches, and of no other guardian's", async () => {
    await (await startEnd(startQueueRunner)).close();
    const pool = connectQueue(url, 1);
    onTestFinished(() => pool.end());
    const stores = ['guardian-1', 'guardian-2'].map((id) => new QueueStore(pool, selfOf(id)));
    for (const store of stores) await store.add({ batch: randomUUID(), task: 'shuffle' }, work);
    await startEnd(startQueueRunner);
    const held = stores.map(async (store) => [(await store.batches()).length, (await store.jobs()).length]);
    expect(await Promise.all(held)).toEqual([
      [0, 0],
      [1, 1],
    ]);
  });

  test('refuses a wrong password or address, and does not repeat it', async () => {
    const start = (address) =>
      startQueueWorker({ url: address, self: selfOf('guardian-1'), clock: systemClock, threads: inline });
    await expect(start(url.replace(/:\w+@/, ':wrong@'))).rejects.toThrow('password authentication failed');
    await expect(start(url.replace(/:\w+@/, ':se/cret@'))).rejects.toThrow(
      /^The database URL must look like(?!.*cret)/,
    );
  });
});
