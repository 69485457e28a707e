import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { signCheckpoint } from '@tabella/shared/board/checkpoint';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { systemClock } from '@tabella/shared/clock';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { BoardCopy } from '@tabella/shared/party/board-copy';
import { fail } from '@tabella/shared/refusal';
import { party } from '@tabella/shared/testing/parties';
import { openElection } from '@tabella/shared/testing/played-election';
import { Api } from './api.ts';
import { httpTransport } from './http-transport.ts';
import { listen } from './listen.ts';
import { LmdbStore } from './lmdb-store.ts';
import { createLogger } from './logger.ts';
import { scratchFolder } from './testing/scratch.ts';

const played = openElection({ votes: [{}, {}] });
const { texts } = played;
const electionId = played.manifest.id;

/** A server that signs whatever it is told to show, as a dishonest one would. */
async function follow(options = {}) {
  const shown = { texts, signer: 'server', blob: (name) => played.blobs.get(name) };
  const api = new Api();
  api.handle(BOARD_ROUTES.blob, ({ params }) => ({
    content: [shown.blob(params.blob)],
    contentType: 'application/octet-stream',
  }));
  api.handle(BOARD_ROUTES.entries, ({ params: { from } }) => {
    const log = new MerkleLog();
    for (const text of shown.texts.slice(0, from + 5)) log.append(leafHash(utf8(text)));
    const checkpoint = signCheckpoint(
      electionId,
      { size: log.size, root: log.root() },
      party(shown.signer).identity.ed25519,
    );
    return { entries: shown.texts.slice(from, from + 5), checkpoint, size: shown.texts.length };
  });
  const http = await listen(api.app, { host: '127.0.0.1', port: 0 }, createLogger('test'));
  const store = new LmdbStore(scratchFolder());
  onTestFinished(() => http.close().then(() => store.close()));
  const server = createClient(httpTransport(`http://127.0.0.1:${http.port}`));
  const open = () =>
    new BoardCopy({
      electionId,
      store,
      server,
      backend: played.backend,
      clock: systemClock,
      admit: () => undefined,
      ...options,
    });
  return { shown, open, copy: open(), file: join(store.folder, 'boards', `${electionId}.jsonl`) };
}

const ballotsIn = (copy) => copy.read((state) => state?.ballots.size);

test('follows page by page, and has it all after a restart without the server', async () => {
  const { shown, open, copy } = await follow();
  await copy.reach(texts.length);
  shown.texts = [];
  const restarted = open();
  expect(await ballotsIn(restarted)).toBe(2);
  expect([restarted.size, restarted.root]).toEqual([texts.length, copy.root]);
});

test('folds to the same counts without keeping the cards', async () => {
  const { open, copy } = await follow({ keepsCards: () => false });
  await copy.catchUp();
  const kept = (state) => [...state.cards.values()].map(({ encoded }) => encoded.length);
  for (const each of [copy, open()])
    expect(await each.read((state) => [state.ballots.size, kept(state)])).toEqual([2, [0, 0, 0]]);
});

test('writes over what a crash left beyond its last commit', async () => {
  const { shown, open, copy, file } = await follow();
  shown.texts = texts.slice(0, -2);
  await copy.catchUp();
  appendFileSync(file, texts.at(-1).slice(0, 100));
  shown.texts = texts;
  await open().catchUp();
  expect(readFileSync(file, 'utf8')).toBe(texts.map((text) => `${text}\n`).join(''));
  expect(open().entry(texts.length - 1)).toBe(texts.at(-1));
});

test.each([
  ['is cut short', (text) => text.slice(0, -10)],
  ['no longer parses', (text) => text.replace('"ballot"', '"ballad"')],
  ['folds to another root', () => [...texts.slice(0, -2), texts.at(-1), texts.at(-2), ''].join('\n')],
])('names its file when that %s', async (_, damage) => {
  const { open, copy, file } = await follow();
  await copy.catchUp();
  writeFileSync(file, damage(readFileSync(file, 'utf8')));
  await expect(ballotsIn(open())).rejects.toThrow(`${file} is damaged or cut short`);
});

test.each([
  ['dropped a ballot', [...texts.slice(0, -2), texts.at(-1)]],
  ['swapped two ballots', [...texts.slice(0, -2), texts.at(-1), texts.at(-2)]],
])('refuses a board that %s, and keeps its own', async (_, forked) => {
  const { shown, copy } = await follow();
  await copy.catchUp();
  const { root } = copy;
  shown.texts = forked;
  await expect(copy.catchUp()).rejects.toThrow('does not extend');
  expect([copy.size, copy.root]).toEqual([texts.length, root]);
});

test('stores nothing of a page that does not fold, and takes the right one later', async () => {
  const { shown, copy } = await follow();
  shown.texts = texts.slice(0, -2);
  await copy.catchUp();
  shown.texts = [...texts.slice(0, -1), texts.at(-2)];
  await expect(copy.catchUp()).rejects.toThrow('voted already');
  expect([await ballotsIn(copy), copy.size]).toEqual([0, texts.length - 2]);
  shown.texts = texts;
  await copy.catchUp();
  expect(await ballotsIn(copy)).toBe(2);
});

test('stores no ballot that its check refuses', async () => {
  const { open, copy } = await follow({ checkBallots: async () => fail('invalid-ballot', 'Bad ballot') });
  await expect(copy.catchUp()).rejects.toThrow('Bad ballot');
  expect([await ballotsIn(copy), await ballotsIn(open())]).toEqual([0, 0]);
});

test('stores nothing of an election that it does not join', async () => {
  const { open, copy } = await follow({ admit: () => fail('needs-consent', 'Not trusted') });
  await expect(copy.catchUp()).rejects.toThrow('Not trusted');
  expect(await ballotsIn(open())).toBeUndefined();
});

test("refuses another's checkpoint, and a blob that is not what its name says", async () => {
  const { shown, copy } = await follow();
  shown.signer = 'registrar';
  await expect(copy.catchUp()).rejects.toThrow('did not sign');
  Object.assign(shown, { signer: 'server', blob: () => utf8('other') });
  await expect(copy.catchUp()).rejects.toThrow('other content');
});
