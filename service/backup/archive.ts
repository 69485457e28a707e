/**
 * A backup file: a line of JSON, then numbered records under AES-256-GCM that carry named members. The last record
 * says that it is the last, so a file that is cut short does not open. Neither end holds a member whole in memory.
 */
import { ReadableStream } from 'node:stream/web';
import * as z from 'zod';
import { fromWebStream, type ITokenizer } from 'strtok3';
import { BackupLock } from '@tabella/shared/api/recovery';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { systemClock } from '@tabella/shared/clock';
import { attempt } from '@tabella/shared/crypto/attempt';
import { concat, fromBase64Url, fromUtf8, toBase64Url, toBigEndian, utf8 } from '@tabella/shared/crypto/bytes';
import { platform } from '@tabella/shared/crypto/platform.node';
import { systemRandom } from '@tabella/shared/crypto/random';
import { seal, unseal } from '@tabella/shared/crypto/sealing';
import { PublicIdentity } from '@tabella/shared/party/self';
import { accepted, fail } from '@tabella/shared/refusal';
import { base64, Instant, parse, toInstant } from '@tabella/shared/schema';
import type { Stretched } from '../stretch.ts';
import { keyPairOf } from './lock.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface ArchiveMember {
  readonly name: string;
  /** It can be read once, and only until the next member is asked for. */
  readonly content: Chunks;
}

const Header = z.strictObject({
  format: z.literal('tabella-backup'),
  version: z.literal(1, 'This program reads version 1 only'),
  createdAt: Instant,
  ...PublicIdentity.pick({ role: true, name: true }).shape,
  ...BackupLock.omit({ publicKey: true }).shape,
  /** The key of the records, sealed to the lock and bound to the rest of the header. */
  key: base64(),
});
export type Header = z.infer<typeof Header>;

export interface Backup {
  readonly header: Header;
  /** Throws at once for a wrong secret, and while it is read for any damage. */
  open(secret: Stretched): Promise<AsyncIterable<ArchiveMember>>;
}

const RECORD = { end: 0, name: 1, data: 2 } as const;
const MAX_DATA_BYTES = 2 ** 20;
const MAX_RECORD_BYTES = 1 + MAX_DATA_BYTES + 16;
export const MAX_HEADER_BYTES = 8192;

const nonceOf = (number: number): Uint8Array => toBigEndian(BigInt(number), 12);
const purposeOf = (about: Omit<Header, 'key'>): string[] => ['backup', canonicalJson(about)];
const damaged = (): never => fail('malformed', 'The backup is damaged or cut short. Use another copy of it.');

export async function* sealBackup(
  { publicKey, ...lock }: BackupLock,
  { role, name }: Pick<Header, 'role' | 'name'>,
  members: AsyncIterable<ArchiveMember> | Iterable<ArchiveMember>,
  now = systemClock.now(),
): AsyncGenerator<Uint8Array> {
  const about = {
    format: 'tabella-backup',
    version: 1,
    createdAt: toInstant(now),
    role,
    name,
    ...lock,
  } as const;
  const key = systemRandom(32);
  const sealedKey = seal(fromBase64Url(publicKey), purposeOf(about), key, systemRandom);
  yield utf8(`${JSON.stringify({ ...about, key: toBase64Url(sealedKey) })}\n`);

  let number = 0;
  const record = (kind: number, payload: Uint8Array): Uint8Array => {
    const sealed = platform.encryptAesGcm(key, nonceOf(number++), concat([Uint8Array.of(kind), payload]));
    return concat([toBigEndian(BigInt(sealed.length), 4), sealed]);
  };
  for await (const member of members) {
    yield record(RECORD.name, utf8(member.name));
    for await (const chunk of member.content) {
      for (let start = 0; start < chunk.length; start += MAX_DATA_BYTES)
        yield record(RECORD.data, chunk.subarray(start, start + MAX_DATA_BYTES));
    }
  }
  yield record(RECORD.end, new Uint8Array());
}

/** Undefined if fewer bytes are left. */
async function take(reader: ITokenizer, length: number): Promise<Buffer | undefined> {
  const bytes = Buffer.alloc(length);
  return (await reader.readBuffer(bytes, { mayBeLess: true })) === length ? bytes : undefined;
}

async function* membersOf(reader: ITokenizer, key: Uint8Array): AsyncGenerator<ArchiveMember> {
  let number = 0;
  async function next(): Promise<{ kind: number | undefined; payload: Uint8Array }> {
    const length = ((await take(reader, 4)) ?? damaged()).readUInt32BE();
    const sealed = length <= MAX_RECORD_BYTES ? await take(reader, length) : undefined;
    const opened = (sealed && platform.decryptAesGcm(key, nonceOf(number++), sealed)) ?? damaged();
    return { kind: opened[0], payload: opened.subarray(1) };
  }

  let record = await next();
  async function* content(): AsyncGenerator<Uint8Array> {
    while (record.kind === RECORD.data) {
      yield record.payload;
      record = await next();
    }
  }
  while (record.kind === RECORD.name) {
    const name = fromUtf8(record.payload) ?? damaged();
    record = await next();
    yield { name, content: content() };
    while (record.kind === RECORD.data) record = await next();
  }
  if (record.kind !== RECORD.end || (await take(reader, 1))) damaged();
}

/** Reads only the header, which says whose backup this is and what opens it. */
export async function readBackup(source: Chunks): Promise<Backup> {
  const reader = fromWebStream(ReadableStream.from(source));
  const start = Buffer.alloc(MAX_HEADER_BYTES);
  await reader.peekBuffer(start, { mayBeLess: true });
  const line = await take(reader, start.indexOf('\n') + 1);
  const json = attempt((): unknown => JSON.parse((line && fromUtf8(line)) ?? ''));
  if (!Header.pick({ format: true }).loose().safeParse(json).success)
    fail('malformed', 'This file is not a Tabella backup.');
  const header = accepted(parse(Header, json, "The backup's header"));
  return {
    header,
    async open(secret) {
      const { key: sealedKey, ...about } = header;
      const key = unseal((await keyPairOf(secret, about.scrypt)).secretKey, purposeOf(about), fromBase64Url(sealedKey));
      const what = about.opensWith === 'passphrase' ? 'passphrase' : 'backup key';
      return membersOf(reader, key ?? fail('wrong-confirmation', `That ${what} does not open the backup.`));
    },
  };
}

export async function wholeOf({ content }: ArchiveMember): Promise<Uint8Array> {
  const chunks = [];
  for await (const chunk of content) chunks.push(chunk);
  return concat(chunks);
}
