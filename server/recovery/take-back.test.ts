import { expect, onTestFinished, test } from 'vitest';
import { ownCheckpoint, signCheckpoint } from '@tabella/shared/board/checkpoint';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { party } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { Board } from '../board/board.ts';
import { MemoryDatabase } from '../testing/memory-database.ts';
import { takeBackEntries } from './take-back.ts';

const played = new PlayedElection({ guardians: 1 }).ceremony();
played.issue(1);
const { texts, blobs } = played.open();
const log = new MerkleLog();
for (const text of texts) log.append(leafHash(utf8(text)));
const head = { size: log.size, root: log.root() };

/** A party that shows these copies of the board, one after the other. */
function holder(copies, blobOf = (name) => blobs.get(name)) {
  const call = async (_route, { from }) => ({ entries: (copies.length > 1 ? copies.shift() : copies[0]).slice(from) });
  return { link: { call, stream: async (_route, { blob }) => [blobOf(blob)] } };
}

test("only the server's own checkpoint of that election says how long a board was", () => {
  const signedBy = (id, election) => signCheckpoint(election, head, party(id).signer);
  const read = (note) => ownCheckpoint('test', party('server').signer.publicKey, note);
  expect([signedBy('server', 'test'), signedBy('guardian-1', 'test'), signedBy('server', 'other')].map(read)).toEqual([
    head,
    undefined,
    undefined,
  ]);
});

test('a party cannot plant an entry or a blob in a restored board', async () => {
  const database = await MemoryDatabase.open();
  onTestFinished(() => database.close());
  const { db } = database;
  await db.insertInto('elections').values({ id: 'test' }).execute();
  await db.insertInto('entries').values({ election: 'test', index: 0, text: texts[0] }).execute();
  const board = new Board('test', db, party('server').identity);
  await board.refresh();
  const takeFrom = (...holders) => takeBackEntries(board, db, { link: holders[0].link, head }, holders);

  // Well signed, and it would fold.
  const planted = texts.with(-1, played.sign('server', 'opened', { at: '2027-03-01T08:00:01Z' }));
  const wrongBlobs = holder([texts], () => utf8('other cards'));
  expect(await takeFrom(holder([planted]))).toBe(false);
  await expect(takeFrom(holder([texts, planted]))).rejects.toThrow('other entries the second time');
  await expect(takeFrom(holder([texts.slice(0, -1)]))).rejects.toThrow(`speaks of ${texts.length} entries`);
  await expect(takeFrom(wrongBlobs)).rejects.toThrow('No party that answers holds the blob');
  expect(board.size).toBe(1);

  expect(await takeFrom(wrongBlobs, holder([]))).toBe(true);
  expect(await board.entries(0, board.size)).toEqual(texts);
});
