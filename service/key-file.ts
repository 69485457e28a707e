/** A party's identity on disk: its seed under a passphrase, and its public keys beside it in the clear. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { backend } from '@tabella/native/backend';
import { ScryptCost } from '@tabella/shared/api/recovery';
import { attempt } from '@tabella/shared/crypto/attempt';
import { fromBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import { identityFromSeed } from '@tabella/shared/crypto/identity';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { PublicIdentity, type Role, type Self } from '@tabella/shared/party/self';
import { accepted, fail } from '@tabella/shared/refusal';
import { base64, parse } from '@tabella/shared/schema';
import { writeDurably } from './durable-file.ts';
import { freshCost, stretched, type Stretched } from './stretch.ts';

const KeyFile = z.strictObject({
  format: z.literal('tabella-key'),
  version: z.literal(1, 'This program reads version 1 only'),
  ...PublicIdentity.shape,
  scrypt: ScryptCost,
  seed: base64(),
});
type KeyFile = z.infer<typeof KeyFile>;

const pathIn = (folder: string): string => join(folder, 'key.json');

const stretch = (passphrase: string | Stretched, cost: ScryptCost): Promise<Uint8Array> =>
  (typeof passphrase === 'string' ? stretched(passphrase) : passphrase)(cost);

export function hasKeyFile(folder: string): boolean {
  return existsSync(pathIn(folder));
}

export async function createKeyFile(
  folder: string,
  who: Omit<PublicIdentity, 'keys'>,
  passphrase: string | Stretched,
): Promise<Self> {
  if (hasKeyFile(folder)) fail('conflict', `${folder} holds a key file already. It is never replaced.`);
  const seed = systemRandom(32);
  const identity = identityFromSeed(seed, backend);
  const published = accepted(parse(PublicIdentity, { ...who, keys: identity.keys }, 'The identity'));
  const cost = freshCost();
  const locked = lockUnder(await stretch(passphrase, cost), ['key-file', who.role], seed, systemRandom);
  const file: KeyFile = { format: 'tabella-key', version: 1, ...published, scrypt: cost, seed: toBase64Url(locked) };
  writeDurably(pathIn(folder), `${JSON.stringify(file, null, 2)}\n`);
  return { ...published, identity };
}

function readKeyFile(folder: string, role: Role): KeyFile {
  if (!hasKeyFile(folder)) fail('not-found', `${folder} holds no key file. Run "tabella ${role} init" first.`);
  const text = readFileSync(pathIn(folder), 'utf8');
  const what = `The key file ${pathIn(folder)}`;
  const json = attempt((): unknown => JSON.parse(text.replace(/^\uFEFF/, '')));
  if (json === undefined) fail('malformed', `${what} is empty, cut short or not JSON. Restore it from a backup.`);
  const file = accepted(parse(KeyFile, json, what));
  return file.role === role ? file : fail('conflict', `${folder} belongs to a ${file.role}, not to a ${role}.`);
}

export function readPublicIdentity(folder: string, role: Role): PublicIdentity {
  const { name, keys } = readKeyFile(folder, role);
  return { role, name, keys };
}

export const keyFileCost = (folder: string, role: Role): ScryptCost => readKeyFile(folder, role).scrypt;

export async function openKeyFile(folder: string, role: Role, passphrase: string | Stretched): Promise<Self> {
  const file = readKeyFile(folder, role);
  const seed = unlockUnder(await stretch(passphrase, file.scrypt), ['key-file', role], fromBase64Url(file.seed));
  if (!seed) fail('unauthenticated', `The passphrase does not open ${pathIn(folder)}.`);
  const identity = identityFromSeed(seed, backend);
  return { role, name: file.name, keys: identity.keys, identity };
}
