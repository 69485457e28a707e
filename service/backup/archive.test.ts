import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '@tabella/shared/crypto/bytes';
import { contentHash, hash } from '@tabella/shared/crypto/hash';
import { seededRandom } from '@tabella/shared/crypto/random';
import { LmdbStore } from '../lmdb-store.ts';
import { freshCost } from '../stretch.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { readBackup, sealBackup, wholeOf } from './archive.ts';
import { backupKey, makeLock } from './lock.ts';
import { fillFolder, partyMembers, saveNew, writeMember } from './party-files.ts';

/** Stands for a passphrase without the cost of scrypt, which the tests of the commands pay. */
const secret = (text) => async () => hash('private', text);
const lock = await makeLock('passphrase', secret('right'), freshCost());

async function piecesOf(members) {
  const pieces = [];
  for await (const piece of sealBackup(lock, { role: 'guardian', name: 'Guardian One' }, members)) pieces.push(piece);
  return pieces;
}

async function opened(pieces, passphrase = 'right') {
  const found = [];
  for await (const member of await (await readBackup(pieces)).open(secret(passphrase)))
    found.push([member.name, Buffer.from(await wholeOf(member))]);
  return found;
}

describe('a backup file', async () => {
  const pieces = await piecesOf([
    { name: 'first', content: [utf8('a secret'), utf8(' in two')] },
    { name: 'empty', content: [] },
  ]);
  const whole = concat(pieces);

  test('gives back its members, however it is cut into chunks, and shows none of them', async () => {
    const expected = [
      ['first', Buffer.from('a secret in two')],
      ['empty', Buffer.alloc(0)],
    ];
    expect(await opened([whole])).toEqual(expected);
    expect(await opened([...whole].map((byte) => Uint8Array.of(byte)))).toEqual(expected);
    expect(Buffer.from(whole).toString('latin1')).not.toMatch(/a secret|first/);
  });

  test('carries a member that is longer than a record', async () => {
    const long = seededRandom('long')(2 ** 21 + 5);
    const [[, found]] = await opened(await piecesOf([{ name: 'long', content: [long] }]));
    expect(contentHash(found)).toBe(contentHash(long));
  });

  test('opens with no other passphrase, and with no other header', async () => {
    await expect(opened(pieces, 'wrong')).rejects.toThrow('That passphrase does not open the backup.');
    const header = JSON.parse(Buffer.from(pieces[0]).toString());
    const headed = (change) => opened(pieces.with(0, utf8(`${JSON.stringify({ ...header, ...change })}\n`)));
    await expect(headed({ createdAt: '2020-01-01T00:00:00Z' })).rejects.toThrow('does not open');
    await expect(headed({ version: 2 })).rejects.toThrow('version 1 only');
  });

  test('is refused with a record lost, repeated, moved, changed or cut short', async () => {
    const damaged = [[...pieces, Uint8Array.of(0)], pieces.with(2, pieces[3]).with(3, pieces[2])];
    for (let index = 1; index < pieces.length; index++) {
      const piece = pieces[index];
      damaged.push(pieces.toSpliced(index, 1), pieces.toSpliced(index, 0, piece));
      damaged.push(pieces.with(index, piece.with(0, 255)), pieces.with(index, piece.with(5, piece[5] ^ 1)));
      damaged.push([...pieces.slice(0, index), piece.subarray(0, -1)]);
    }
    for (const each of damaged) await expect(opened(each)).rejects.toThrow('damaged or cut short');
  });

  test.for(['', 'key\n', '{"format":"tabella-key"}\n', 'x'.repeat(10_000)])('is told from other files (%#)', (text) =>
    expect(opened([utf8(text)])).rejects.toThrow('not a Tabella backup'),
  );
});

test('a mistyped backup key is caught before it is tried', () => {
  expect(() => backupKey('00000-00000-00000-00000-00001')).toThrow('mistyped');
  expect(() => backupKey(' ooooo 00000-00000-00000-00000\r\n')).not.toThrow();
});

describe("a party's files", () => {
  test('leave out the keys of cards, the outbox, and what was deleted from the store', async () => {
    const folder = scratchFolder();
    const store = new LmdbStore(folder);
    const table = store.table('notes');
    await store.write(() => ['kept', 'deleted'].forEach((key) => table.putSync(key, `a ${key} value`)));
    await store.write(() => table.removeSync('deleted'));
    for (const path of ['key.json', 'blobs/one', 'roll-keys/a.key', 'card-keys/first.key', 'outbox/1.eml']) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      writeFileSync(join(folder, path), path);
    }
    const found = new Map(await opened(await piecesOf(partyMembers(folder, store))));
    await store.close();
    expect([...found.keys()]).toEqual(['key.json', 'store.mdb', 'blobs/one', 'roll-keys/a.key']);
    expect(['a kept value', 'a deleted value'].map((text) => found.get('store.mdb').includes(text))).toEqual([
      true,
      false,
    ]);
    expect(readdirSync(folder).filter((name) => name.startsWith('.'))).toEqual([]);
  });

  test.for(['../key.json', 'blobs/../../key.json', 'blobs/..', 'card-keys/first.key'])(
    'never include %s',
    async (name) => {
      const parent = scratchFolder();
      const filling = fillFolder(join(parent, 'party'), (draft) => writeMember(draft, { name, content: [utf8('x')] }));
      await expect(filling).rejects.toThrow('does not know');
      expect(readdirSync(parent, { recursive: true })).toEqual(['party', join('party', 'tabella.lock')]);
    },
  );

  test('are saved whole or not at all, and over nothing', async () => {
    const path = join(scratchFolder(), 'backup');
    function* failing() {
      yield utf8('half');
      throw new Error('The disk is full.');
    }
    await expect(saveNew(path, failing())).rejects.toThrow('full');
    expect([existsSync(path), readdirSync(join(path, '..'))]).toEqual([false, []]);
    await saveNew(path, [utf8('whole')]);
    await expect(saveNew(path, [])).rejects.toThrow('never replaced');
  });
});
