import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { playParty } from '@tabella/cli/simulate/faults/impostor';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, requestFor } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { GUARDIAN_ROUTES } from '@tabella/shared/api/party';
import { VOTER_ROUTES } from '@tabella/shared/api/voter';
import { checkReceipt } from '@tabella/shared/board/receipt';
import { attempt } from '@tabella/shared/crypto/attempt';
import { fromBase64Url, toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { openKeystore } from '@tabella/shared/crypto/keystore';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { httpTransport } from '@tabella/service/http-transport';
import { deviceFor, outcomeOf } from './testing/device.ts';
import { startTestInstallation } from './testing/installation.ts';
import { hasPrlimit, limitFileSize, SERVICE_ERROR, worksAgain } from './testing/no-room.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';

const candidates = ['a', 'b', 'c'].map((id) => ({ id, name: `Candidate ${id}` }));
const definition = {
  title: 'Test',
  contests: [
    { id: 'question', kind: 'referendum', title: 'Question' },
    { id: 'board', kind: 'choose', title: 'Board', seats: 2, candidates },
  ],
};
const [YES, NO, A_AND_B] = [[[0]], [[1]], [[0, 1]]];

describe.skipIf(!hasPostgres)('voting, on PostgreSQL', () => {
  let postgres, databaseUrl, installation, election, unused;
  const nextDevice = async () => {
    const card = unused.pop();
    return { card, device: await deviceFor(installation, election, card) };
  };
  const status = () => installation.call(BOARD_ROUTES.status, election.params);

  async function query(text) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    return client.query(text).finally(() => client.end());
  }

  beforeAll(async () => {
    postgres = await startPostgres();
    databaseUrl = await postgres.createDatabase();
    installation = await startTestInstallation({ databaseUrl });
    election = await installation.createElection({ definition, voters: 16 });
    unused = [...election.cards];
  });
  afterAll(async () => {
    await installation?.stop();
    await postgres?.stop();
  });

  test('of 50 different ballots sent at once for one card, one is taken', async () => {
    const { device } = await nextDevice();
    const ballots = Array.from({ length: 50 }, (_, index) => device.build(index % 2 ? YES : NO, A_AND_B).ballot);
    const before = (await status()).ballots;
    const outcomes = await Promise.all(ballots.map((ballot) => outcomeOf(device.send(ballot))));
    expect(outcomes.toSorted()).toEqual(['accepted', ...Array(49).fill('card-locked')]);

    const confirmations = await Promise.all(ballots.map((ballot) => outcomeOf(device.confirm(ballot))));
    expect(confirmations.map((outcome) => outcome === 'accepted')).toEqual(
      outcomes.map((outcome) => outcome === 'accepted'),
    );
    expect((await status()).ballots).toBe(before + 1);
  });

  test('an identical retry gets the same answer, before and after the confirmation', async () => {
    const { card, device } = await nextDevice();
    const built = device.build(YES, A_AND_B);
    const answers = await device.send(built.ballot);
    expect(device.codes(built, answers)).toEqual([card.returnCodes[0][0][0], ...card.returnCodes[1][0].slice(0, 2)]);
    // A first answer may lack a slow guardian's part. A retry waits for it.
    const allAnswers = await device.send(built.ballot);
    expect([allAnswers.length, allAnswers]).toEqual([4, expect.arrayContaining(answers)]);

    const before = (await status()).entries;
    const atOnce = await Promise.all([1, 2, 3].map(() => device.confirm(built.ballot)));
    const { finalisations, receipt } = await device.confirm(built.ballot);
    for (const each of atOnce)
      expect([receipt.index, finalisations]).toEqual([each.receipt.index, expect.arrayContaining(each.finalisations)]);
    expect((await status()).entries).toBe(before + 1);
    expect(checkReceipt(election, device.tracker(built.ballot), receipt).cosigners).toHaveLength(4);
    expect(await device.send(built.ballot)).toEqual(allAnswers);
    expect(await outcomeOf(device.send(device.build(NO, A_AND_B).ballot))).toBe('already-voted');
  });

  test('bad requests get a 4xx that names the cause', async () => {
    const { device } = await nextDevice();
    const before = await status();
    const { ballot } = device.build(YES, A_AND_B);
    const good = requestFor(VOTER_ROUTES.sendBallot, election.params, ballot);
    const withBody = (body) => ({ ...good, body: utf8(typeof body === 'string' ? body : JSON.stringify(body)) });
    const login = (token) => requestFor(VOTER_ROUTES.logIn, election.params, { token });
    const get = (path) => ({ method: 'GET', path: `/api/v1/elections/${path}`, headers: {} });

    for (const [request, expected, cause, send = device.transport] of [
      [withBody('{"card":'), 400, 'not JSON'],
      [withBody({ ...ballot, vote: 'a+b' }), 400, 'vote: Expected unpadded base64url'],
      [withBody({ ...ballot, more: 1 }), 400, 'more'],
      [withBody('['.repeat(1_000_000)), 413, 'nested'],
      [withBody({ ...ballot, proof: 'A'.repeat(2_000_000) }), 413, 'longer than'],
      [good, 401, 'session', installation.transport],
      [login('short'), 400, 'token'],
      [login(toBase64Url(new Uint8Array(32))), 404, 'start code'],
      [get('nothing'), 404, 'no such election'],
      [get('%E0%A4'), 400, 'address'],
      [get('a%00b/entries?from=0'), 400, 'election'],
      [get(`${election.id}/entries?from=-1`), 400, 'from'],
      [get(`${election.id}/entries?from=9999`), 404, 'has only'],
      [get(`${election.id}/blobs/${'0'.repeat(64)}`), 404, 'no blob'],
      [get(`${election.id}/sample-cards`), 403, 'not a sample'],
      [get(`${election.id}/exports/results-csv`), 409, 'no result'],
      [requestFor(AUTHORITY_ROUTES.append, election.params, utf8('{}')), 401, 'authority'],
    ]) {
      const answer = await send(request);
      expect([answer.status, JSON.parse(Buffer.from(answer.body).toString()).message]).toEqual([
        expected,
        expect.stringContaining(cause),
      ]);
    }
    expect(await status()).toEqual(before);
    expect(
      (
        await deviceFor(
          installation,
          election,
          election.cards.find(({ id }) => id === ballot.card),
        )
      ).login.standing.tracker,
    ).toBeNull();
  });

  test('a guardian answers one ballot of a card, whatever the server asks, and also after a crash', async () => {
    const { card, device } = await nextDevice();
    const guardian = (await playParty(installation, 'server')).clientOf('guardian-1');
    const [table, wrongTable] = device.login.tables.map((each) => toBase64Url(each));
    const ask = async (...ballots) => {
      const body = { size: (await status()).entries, ballots: ballots.map((ballot) => ({ table, ...ballot })) };
      return (await guardian(GUARDIAN_ROUTES.answer, election.params, body)).answers;
    };
    const [yes, no] = [YES, NO].map((answer) => ({ ballot: device.build(answer, A_AND_B).ballot }));

    expect(await ask({ ...yes, table: wrongTable })).toMatchObject([{ refused: 'invalid-card' }]);
    const [answer, rival] = await ask(yes, no);
    expect([answer.guardian, rival.refused]).toEqual(['guardian-1', 'card-locked']);
    await installation.process('guardian-1').stop('SIGKILL');
    await installation.process('guardian-1').start();
    expect(await ask(no, yes)).toEqual([rival, answer]);

    const { finalisations } = await guardian(GUARDIAN_ROUTES.finalise, election.params, { size: 1, cards: [card.id] });
    expect(finalisations).toMatchObject([{ refused: 'not-found' }]);
    const body = { size: 1, ballots: [] };
    const [stranger, peer] = [
      createClient(httpTransport(installation.urlOf('guardian-1'))),
      (await playParty(installation, 'guardian-2')).clientOf('guardian-1'),
    ];
    expect(await outcomeOf(stranger(GUARDIAN_ROUTES.answer, election.params, body))).toBe('unauthenticated');
    expect(await outcomeOf(peer(GUARDIAN_ROUTES.answer, election.params, body))).toBe('forbidden');
  });

  test('`k` is neither served nor kept once a card has confirmed, is revoked, or voting has closed', async () => {
    const small = await installation.createElection({ definition, voters: 4 });
    const [voted, revoked, unconfirmed] = small.cards;
    const served = async ({ startCode }) => {
      const { loginToken, keystorePassword } = startSecrets(small.id, startCode);
      const { keystore } = await installation.call(VOTER_ROUTES.logIn, small.params, {
        token: toBase64Url(loginToken),
      });
      return { keystore, k: openKeystore(fromBase64Url(keystore), keystorePassword).exponent };
    };
    const cardsWith = async (column, table) =>
      (await query(`select card from ${table} where election = '${small.id}' and length(${column}) > 0`)).rows.map(
        ({ card }) => card,
      );
    const withK = () => cardsWith('keystore', 'locked_cards');
    const before = await served(voted);
    expect(before.k).toHaveLength(32);
    for (const card of [revoked, unconfirmed]) {
      const device = await deviceFor(installation, small, card);
      await device.send(device.build(YES, A_AND_B).ballot);
    }

    await small.vote(voted);
    expect((await served(voted)).k).toHaveLength(0);
    expect(await withK()).not.toContain(voted.id);
    const batches = join(installation.folder, 'registrar', 'locked-batches');
    const atRegistrar = () =>
      readdirSync(batches).some((name) => readFileSync(join(batches, name), 'utf8').includes(before.keystore));
    await expect.poll(atRegistrar).toBe(false);

    // As after a crash between the ballot's commit and the erasure, or a batch taken back from an old copy.
    const old = Buffer.from(before.keystore, 'base64url').toString('hex');
    await query(`update locked_cards set keystore = decode('${old}', 'hex') where card = '${voted.id}'`);
    expect((await served(voted)).k).toHaveLength(0);
    await installation.process('server').stop('SIGKILL');
    await installation.process('server').start();
    await expect.poll(withK).not.toContain(voted.id);

    await installation.call(OFFICIAL_ROUTES.changeRoll, small.params, {
      id: 'new',
      add: [],
      replace: ['2'],
      revoke: [],
    });
    await expect.poll(withK).not.toContain(revoked.id);
    expect((await cardsWith('ballot', 'sent_ballots')).sort()).toEqual([voted.id, unconfirmed.id].sort());
    await small.count();
    await expect.poll(withK).toEqual([]);
    expect([await cardsWith('ballot', 'sent_ballots'), (await served(unconfirmed)).k.length]).toEqual([[voted.id], 0]);
  });

  test('the database refuses to change the board', async () => {
    for (const table of ['entries', 'blobs', 'blob_chunks']) {
      const column = table === 'blob_chunks' ? 'position' : 'election';
      for (const statement of [
        `update ${table} set ${column} = ${column}`,
        `delete from ${table}`,
        `truncate ${table}`,
      ]) {
        await expect(query(statement), statement).rejects.toThrow('append-only');
      }
    }
  });

  test.skipIf(!hasPrlimit)(
    'a full disk under PostgreSQL gives errors and no receipt, and the vote goes on after it',
    async () => {
      const { device } = await nextDevice();
      const { ballot } = device.build(NO, A_AND_B);
      const [before, { pid }] = [(await status()).ballots, installation.process('server')];
      const receipt = () => device.call(BOARD_ROUTES.tracker, { ...election.params, tracker: device.tracker(ballot) });
      const ready = async () => (await fetch(`${installation.url}/ready`)).status;

      for (const step of [() => device.send(ballot), () => device.confirm(ballot)]) {
        // Its later processes inherit the limit. Unable to write its log, PostgreSQL ends itself.
        const main = postgres.mainProcess();
        limitFileSize(main, 0);
        const { rows } = await query('select pid from pg_stat_activity where pid <> pg_backend_pid()');
        // One may have ended since.
        for (const child of rows) attempt(() => limitFileSize({ ...main, ...child }, 0));
        expect(await outcomeOf(step())).toEqual(SERVICE_ERROR);
        expect(await outcomeOf(receipt())).not.toBe('accepted');
        await expect.poll(ready).toBe(503);

        await postgres.restart();
        await expect.poll(() => outcomeOf(receipt())).toBe('not-found');
        await worksAgain(step);
      }
      expect([(await status()).ballots, await outcomeOf(receipt())]).toEqual([before + 1, 'accepted']);
      expect(installation.process('server').pid).toBe(pid);
    },
  );

  test('no vote that showed a finalisation code is lost when every party is killed', async () => {
    const { device } = await nextDevice();
    const pending = device.build(YES, A_AND_B);
    const codes = device.codes(pending, await device.send(pending.ballot));
    const casts = await Promise.all(unused.splice(0, 5).map((card) => election.vote(card)));
    await Promise.all(installation.processes.map((each) => each.stop('SIGKILL')));
    await Promise.all(installation.processes.map((each) => each.start()));

    expect(device.codes(pending, await device.send(pending.ballot))).toEqual(codes);
    for (const { receipt } of [...casts, await device.confirm(pending.ballot)]) {
      expect(
        await installation.call(BOARD_ROUTES.tracker, { ...election.params, tracker: receipt.tracker }),
      ).toMatchObject({ index: receipt.index });
    }
    const { ballots } = await status();
    expect((await election.count()).ballots).toBe(ballots);
    expect(await election.verify()).toMatchObject({ ok: true, ballots, blamed: [] });
  });

  test("neither the logs nor the server's database hold a card's codes or a voter's name", async () => {
    const logs = readdirSync(join(installation.folder, 'logs')).map((name) =>
      readFileSync(join(installation.folder, 'logs', name), 'utf8'),
    );
    const { rows: tables } = await query(`select tablename from pg_tables where schemaname = 'public'`);
    const stored = await Promise.all(
      tables.map(async ({ tablename }) => JSON.stringify((await query(`select t::text from ${tablename} t`)).rows)),
    );
    expect(logs.join()).toContain(election.id);
    expect(stored.join()).toContain(election.cards[0].id);
    expect(logs.join()).not.toContain(election.cards.at(-1).id);
    for (const secret of ['Voter 1', ...election.cards.flatMap((card) => [card.startCode, card.confirmationCode])]) {
      expect([...logs, ...stored].some((text) => text.includes(secret))).toBe(false);
    }
  });
});
