import { expect, test } from 'vitest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { identityFromSeed } from '@tabella/shared/crypto/identity';
import { seededRandom } from '@tabella/shared/crypto/random';
import { makeKeyFile, openKeyFile } from './key-file.ts';

const PASSPHRASE = 'five quite unrelated words';
const random = seededRandom('key file');
const environment = { random, stretch: async (passphrase, { salt }) => seededRandom(passphrase, salt)(32) };
const link = { server: 'https://vote.example', election: 'bridge', token: 't'.repeat(43) };
const { keys } = identityFromSeed(random(32), portableBackend);
const invitation = { name: 'Zoë ../O’Neil', title: 'Bridge: 2027', link, server: { keys } };
const { fileName, text } = await makeKeyFile(invitation, PASSPHRASE, environment);
const open = (bytes, passphrase = PASSPHRASE) => openKeyFile(bytes, passphrase, environment);
const changed = (change) => utf8(JSON.stringify({ ...JSON.parse(text), ...change }));

test('a key file holds the server and the election, and shows neither its seed nor its token', async () => {
  const key = await open(utf8(text));
  expect(key).toMatchObject({ election: 'bridge', server: { url: link.server, keys }, token: link.token });
  for (const secret of [key.seed, key.token]) expect(text).not.toContain(secret);
  expect(fileName).toBe('guardian-key-zoë-o-neil-bridge-2027.json');
});

test.each([
  ['a byte order mark and CRLF', utf8(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16, big-endian', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('it opens after an editor saved it with %s', async (_, bytes) => {
  expect(await open(bytes, ` ${PASSPHRASE} `)).toEqual(await open(utf8(text)));
});

test.each([
  ['is empty', new Uint8Array(), 'not a guardian’s key file'],
  ['is a service’s', changed({ format: 'tabella-key' }), 'not a guardian’s key file'],
  ['is the page', utf8('<!doctype html><script>"tabella-guardian-key"</script>'), 'not a guardian’s key file'],
  ['is cut short', utf8(text.slice(0, -40)), 'damaged or cut short'],
  ['has a note added above it', utf8(`My key\n${text}`), 'damaged'],
  ['asks for little stretching', changed({ scrypt: { ...JSON.parse(text).scrypt, logN: 1 } }), 'damaged'],
  ['is of a later version', changed({ version: 2 }), 'newer release'],
])('a file that %s is refused', (_, bytes, message) => expect(open(bytes)).rejects.toThrow(message));

test('a wrong passphrase and a short one are refused', async () => {
  await expect(open(utf8(text), `${PASSPHRASE}s`)).rejects.toThrow('This passphrase does not open');
  await expect(makeKeyFile(invitation, 'short       ', environment)).rejects.toThrow('at least 12 characters');
});
