import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { ManualClock } from '@tabella/shared/testing/manual-clock';
import { formatList, LIST_FILE, listOf, readClientFiles, sha256Of } from '@tabella/service/client-release';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { MemoryDatabase } from '../testing/memory-database.ts';
import { buildIn, ClientCode } from './client-code.ts';

describe('at intervals, the server finds', () => {
  const clock = new ManualClock();
  let database;
  beforeAll(async () => {
    database = await MemoryDatabase.open();
  });
  afterAll(() => database.close());

  const PAGE = 'voter/index.html';
  const start = async (folder, logged = []) => {
    const client = new ClientCode(
      { db: database.db, clock, log: { error: (fields) => logged.push(fields) } },
      buildIn(folder),
    );
    await client.checkOwnFiles();
    return client;
  };
  const pageOf = async (client, release) => (await client.releases.file(release, PAGE))?.content.toString();

  async function watched(page) {
    const [folder, logged] = [scratchFolder(), []];
    mkdirSync(join(folder, 'voter'));
    writeFileSync(join(folder, PAGE), page);
    const writeList = async () =>
      writeFileSync(join(folder, LIST_FILE), formatList(listOf(await readClientFiles(folder))));
    await writeList();
    const client = await start(folder, logged);
    onTestFinished(client.watch(async () => new Map([['spring', client.release]])));
    const alarmed = async (fields) => {
      await clock.advance(60_000);
      await expect.poll(() => logged[0]).toEqual(fields);
    };
    return { folder, client, writeList, alarmed };
  }

  test('a file that was changed on disk, even along with its list, and goes on sending the right one', async () => {
    const { folder, client, writeList, alarmed } = await watched('first');
    writeFileSync(join(folder, PAGE), 'First');
    await writeList();
    await alarmed({ alarm: 'changed-files' });
    expect(await pageOf(client, client.release)).toBe('first');
  });

  test('a pinned file that was changed in the database, which no replica sends and a restart mends', async () => {
    const { folder, client, alarmed } = await watched('second');
    const changed = { content: utf8('Second') };
    await database.db.updateTable('client_files').set(changed).where('hash', '=', sha256Of('second')).execute();
    await alarmed({ alarm: 'damaged-release', election: 'spring' });

    const otherVersion = await start(scratchFolder());
    expect(await pageOf(otherVersion, client.release)).toBeUndefined();
    await start(folder);
    expect(await pageOf(otherVersion, client.release)).toBe('second');
  });
});
