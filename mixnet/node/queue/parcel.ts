/**
 * A value as locked chunks, for a store that is trusted with nothing. Chunk 0 is JSON: the value's outline, with the
 * length of each byte string. The byte strings follow in pieces. Every chunk is bound to its address and position, so
 * none can be changed, left out, or taken from elsewhere.
 */
import { fromUtf8, utf8 } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { lockUnder, unlockUnder } from '@tabella/shared/crypto/sealing';
import { at, present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';

export const PARCEL_VERSION = 1;
export const CHUNK_LENGTH = 2 ** 20;

export interface ParcelAddress {
  /** Random, and never used again: an old output cannot answer a new batch. */
  readonly batch: string;
  readonly task: string;
  readonly direction: 'input' | 'output';
  /** Random. A batch that is done twice has two outputs, which must not be mixed. */
  readonly parcel: string;
}

type Outline =
  | ['undefined']
  | ['plain', string | number | boolean | null]
  | ['bytes', number]
  | ['list', Outline[]]
  | ['record', [string, Outline][]];

function outlineOf(value: unknown, strings: Uint8Array[]): Outline {
  if (value === undefined) return ['undefined'];
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return ['plain', value];
  if (typeof value === 'number' && Number.isFinite(value)) return ['plain', value];
  if (value instanceof Uint8Array) return ['bytes', strings.push(value) - 1];
  if (Array.isArray(value)) return ['list', Array.from(value, (item) => outlineOf(item, strings))];
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value)))
    return ['record', Object.entries(value).map(([name, item]) => [name, outlineOf(item, strings)])];
  throw new TypeError('A parcel holds only JSON values, undefined and bytes');
}

function valueOf(outline: Outline, strings: readonly Uint8Array[]): unknown {
  switch (outline[0]) {
    case 'undefined':
      return undefined;
    case 'plain':
      return outline[1];
    case 'bytes':
      return at(strings, outline[1]);
    case 'list':
      return outline[1].map((item) => valueOf(item, strings));
    case 'record':
      return Object.fromEntries(outline[1].map(([name, item]) => [name, valueOf(item, strings)]));
  }
}

function purposeOf({ batch, task, direction, parcel }: ParcelAddress, position: number): string[] {
  return ['parcel', String(PARCEL_VERSION), batch, task, direction, parcel, String(position)];
}

/** One chunk at a time, so that a large value is neither copied whole nor holds up the event loop. */
export function* packParcel(key: Uint8Array, address: ParcelAddress, value: unknown): Generator<Uint8Array> {
  let position = 0;
  const locked = (chunk: Uint8Array): Uint8Array => lockUnder(key, purposeOf(address, position++), chunk, systemRandom);
  const strings: Uint8Array[] = [];
  const outline = outlineOf(value, strings);
  yield locked(utf8(JSON.stringify({ outline, lengths: strings.map(({ length }) => length) })));
  for (const bytes of strings) {
    for (let from = 0; from < bytes.length; from += CHUNK_LENGTH)
      yield locked(bytes.subarray(from, from + CHUNK_LENGTH));
  }
}

export async function unpackParcel(
  key: Uint8Array,
  address: ParcelAddress,
  chunkAt: (position: number) => Promise<Uint8Array | undefined>,
): Promise<unknown> {
  let position = 0;
  const next = async (): Promise<Uint8Array> => {
    const what = `The ${address.direction} of batch ${address.batch}`;
    const locked = (await chunkAt(position)) ?? fail('not-found', `${what} is incomplete.`);
    return (
      unlockUnder(key, purposeOf(address, position++), locked) ??
      fail('unauthenticated', `${what} is not authentic. Someone may have changed the guardian's database.`)
    );
  };
  const { outline, lengths } = JSON.parse(present(fromUtf8(await next()), 'an outline')) as {
    outline: Outline;
    lengths: number[];
  };
  const strings = lengths.map((length) => new Uint8Array(length));
  for (const bytes of strings) {
    for (let from = 0; from < bytes.length; from += CHUNK_LENGTH) bytes.set(await next(), from);
  }
  return valueOf(outline, strings);
}
