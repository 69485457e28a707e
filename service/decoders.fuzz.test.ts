import { expect, test } from 'vitest';
import { systemClock } from '@tabella/shared/clock';
import { concat, utf8 } from '@tabella/shared/crypto/bytes';
import { checkSignedRequest, signedHeaders } from '@tabella/shared/party/signed-requests';
import { RefusedError } from '@tabella/shared/refusal';
import { damaged, damagedText, fuzz } from '@tabella/shared/testing/fuzz';
import { party } from '@tabella/shared/testing/parties';
import { readBackup, sealBackup, wholeOf } from './backup/archive.ts';
import { makeLock } from './backup/lock.ts';
import { formatList, parseList, sha256Of } from './client-release.ts';
import { freshCost } from './stretch.ts';

test("a release's list has one spelling, and no path in it leads outside", async () => {
  const list = new Map(['voter/index.html', 'voter/assets/index-a_B-1.js'].map((path) => [path, sha256Of(path)]));
  expect(parseList(formatList(list))).toEqual(list);
  for (const path of ['voter/../key.json', '/etc/passwd', 'voter//a', 'voter/a?b'])
    expect(parseList(formatList(new Map([[path, sha256Of('')]])))).toBeUndefined();
  await fuzz(500, damagedText([formatList(list)]), (text) => {
    const read = parseList(text);
    if (read) expect(formatList(read)).toBe(text);
  });
});

test("a request's signature that is damaged is refused", async () => {
  const [sender, { keys }] = [party('server').identity, party('registrar').identity];
  const { authorization } = signedHeaders(systemClock, sender, keys, { method: 'GET', path: '/a', headers: {} });
  const check = (header) =>
    checkSignedRequest(systemClock, keys, { method: 'GET', originalUrl: '/a', headers: { authorization: header } });
  expect(check(authorization).sender).toBe(sender.keys.ed25519);
  await fuzz(200, damagedText([authorization]), (header) => {
    if (header !== authorization) expect(() => check(header)).toThrow(RefusedError);
  });
});

test('a backup that is damaged gives all of its content, or a refusal', async () => {
  const secret = async () => new Uint8Array(32);
  const [lock, content, pieces] = [await makeLock('passphrase', secret, freshCost()), utf8('a key'.repeat(400)), []];
  const members = [{ name: 'key.json', content: [content] }];
  for await (const piece of sealBackup(lock, { role: 'guardian', name: 'One' }, members)) pieces.push(piece);
  async function contentsOf(bytes) {
    const contents = [];
    for await (const member of await (await readBackup([bytes])).open(secret)) contents.push(await wholeOf(member));
    return contents;
  }
  expect(await contentsOf(concat(pieces))).toEqual([content]);
  await fuzz(30, damaged([concat(pieces)]), async (bytes) => {
    const outcome = await contentsOf(bytes).catch((error) => error);
    if (!(outcome instanceof RefusedError)) expect(outcome).toEqual([content]);
  });
});
