/** Whole elections are tested on the store in memory, so it must behave as the one on disk does. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { MemoryStore } from '@tabella/shared/party/memory-store';
import { namedBlob } from '@tabella/shared/tasks/blobs';
import { LmdbStore } from './lmdb-store.ts';
import { scratchFolder } from './testing/scratch.ts';

function onDisk() {
  const store = new LmdbStore(scratchFolder());
  onTestFinished(() => store.close());
  return store;
}

const textOf = (bytes) => bytes && Buffer.from(bytes).toString();

describe.each([
  ['LMDB', onDisk],
  ['memory', () => new MemoryStore()],
])('a store in %s', (_, open) => {
  test('orders keys item by item, numbers before texts', async () => {
    const store = open();
    const table = store.table('rows');
    const keys = [
      ['a', 2],
      ['a', 10],
      ['a', 'x', 0],
      ['a', 'x', 1],
      ['a-b', 0],
      ['b', 0],
    ];
    await store.write(() => keys.toReversed().forEach((key) => table.putSync(key, key.join())));
    expect([...table.getKeys()]).toEqual(keys);
    expect([...table.getKeys({ start: ['a', 0], end: ['a', Infinity] })]).toEqual(keys.slice(0, 2));
    expect([...table.getKeys({ start: ['a', ''], end: ['a', '~'] })]).toEqual(keys.slice(2, 4));
    expect([...table.getKeys({ start: ['a', 2], end: ['a', 10] })]).toEqual([['a', 2]]);
    expect([...table.getRange({ start: ['a', 3], limit: 1 })]).toMatchObject([{ key: ['a', 10], value: 'a,10' }]);
  });

  test('keeps nothing of a transaction that throws, and no tie to a value that it was given', async () => {
    const store = open();
    const [table, value] = [store.table('rows'), { votes: 1 }];
    await store.write(() => table.putSync('kept', value));
    value.votes++;
    const failing = store.write(() => {
      table.removeSync('kept');
      table.putSync('new', 1);
      throw new Error(`Saw ${table.get('new')}`);
    });
    await expect(failing).rejects.toThrow('Saw 1');
    expect([table.get('kept'), table.doesExist('new')]).toEqual([{ votes: 1 }, false]);
  });

  test('writes, blanks, lists and removes files', async () => {
    const { files } = open();
    files.replace('a/b/one', utf8('12345'));
    await files.writeAt('a/b/one', [{ position: 3, bytes: utf8('xyz') }]);
    await files.writeAt('a/two', [{ position: 0, bytes: utf8('ab') }]);
    expect([files.read('a/b/one'), files.readAt('a/b/one', 4, 9), files.readAt('none', 0, 1)].map(textOf)).toEqual([
      '123xyz',
      'yz',
      '',
    ]);
    expect(files.list('a').sort()).toEqual(['b', 'two']);
    files.fillWithZeros('a/two');
    files.fillWithZeros('none');
    files.remove('a/b');
    expect([textOf(files.read('a/two')), files.read('a/b/one'), files.exists('none')]).toEqual([
      '\0\0',
      undefined,
      false,
    ]);
  });

  test('gives a blob back, whole or as a stream', async () => {
    const [store, blob] = [open(), namedBlob(utf8('content'))];
    expect([await store.readBlob(blob.name), store.streamBlob(blob.name)]).toEqual([undefined, undefined]);
    await store.writeBlob(blob);
    const chunks = [];
    for await (const chunk of store.streamBlob(blob.name)) chunks.push(chunk);
    expect([await store.readBlob(blob.name), Buffer.concat(chunks)].map(textOf)).toEqual(['content', 'content']);
  });
});
