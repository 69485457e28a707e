/** A visiting guardian's key for one election, with all that it takes to find that election again. */
import * as z from 'zod';
import { InvitationToken } from '@tabella/shared/api/guardians';
import { ScryptCost } from '@tabella/shared/api/recovery';
import { attempt } from '@tabella/shared/crypto/attempt';
import { fromBase64Url, fromUtf8, toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { PublicKeys } from '@tabella/shared/format/parties';
import { fail } from '@tabella/shared/refusal';
import { base64, Id } from '@tabella/shared/schema';
import { decodeTextFile } from '@tabella/shared/text-file';
import type { VisitEnvironment } from './environment.ts';
import type { Invitation } from './invitation.ts';
import { ERRORS } from './texts.ts';

export const MIN_PASSPHRASE_LENGTH = 12;
export const MAX_KEY_FILE_BYTES = 100_000;

const FORMAT = 'tabella-guardian-key';

/** `guardian` and `election` are there for whoever finds the file. Nothing relies on them. */
const KeyFile = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  guardian: z.string(),
  election: z.string(),
  scrypt: ScryptCost,
  locked: base64(),
});

const GuardianKey = z.strictObject({
  name: z.string(),
  title: z.string(),
  election: Id,
  server: z.strictObject({ url: z.string(), keys: PublicKeys }),
  token: InvitationToken,
  seed: base64(32),
});
export type GuardianKey = z.infer<typeof GuardianKey>;

export interface NewKeyFile {
  readonly fileName: string;
  readonly text: string;
}

const slugOf = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-').slice(0, 30).toWellFormed();

/** Nothing is sent: the key is enrolled by the first visit, and so only once its file has been opened. */
export async function makeKeyFile(
  { name, title, link, server }: Invitation,
  passphrase: string,
  { random, stretch }: Pick<VisitEnvironment, 'random' | 'stretch'>,
): Promise<NewKeyFile> {
  if (passphrase.trim().length < MIN_PASSPHRASE_LENGTH)
    fail('malformed', ERRORS.shortPassphrase(MIN_PASSPHRASE_LENGTH));
  const key: GuardianKey = {
    name,
    title,
    election: link.election,
    server: { url: link.server, keys: server.keys },
    token: link.token,
    seed: toBase64Url(random(32)),
  };
  const scrypt = { logN: 17, salt: toBase64Url(random(16)) };
  const locked = lockUnder(await stretch(passphrase.trim(), scrypt), FORMAT, utf8(JSON.stringify(key)), random);
  const file = { format: FORMAT, version: 1, guardian: name, election: title, scrypt, locked: toBase64Url(locked) };
  return {
    fileName: `${['guardian-key', slugOf(name), slugOf(title)].filter(Boolean).join('-')}.json`,
    text: `${JSON.stringify(file, null, 2)}\n`,
  };
}

export function readKeyFile(bytes: Uint8Array): z.infer<typeof KeyFile> {
  // An editor may have saved the file again, as UTF-16 or with a byte order mark.
  const text = decodeTextFile(bytes.subarray(0, MAX_KEY_FILE_BYTES));
  if (!new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text)) fail('malformed', ERRORS.notAKeyFile);
  const json = attempt((): unknown => JSON.parse(text));
  if (z.object({ version: z.int().min(2) }).safeParse(json).success) fail('malformed', ERRORS.newerKeyFile);
  return KeyFile.safeParse(json).data ?? fail('malformed', ERRORS.damagedKeyFile);
}

export async function openKeyFile(
  bytes: Uint8Array,
  passphrase: string,
  { stretch }: Pick<VisitEnvironment, 'stretch'>,
): Promise<GuardianKey> {
  const file = readKeyFile(bytes);
  const opened =
    unlockUnder(await stretch(passphrase.trim(), file.scrypt), FORMAT, fromBase64Url(file.locked)) ??
    fail('unauthenticated', ERRORS.wrongPassphrase);
  return GuardianKey.parse(JSON.parse(fromUtf8(opened) ?? ''));
}
