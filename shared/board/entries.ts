/** What can stand on a board. An entry is one line of canonical JSON. */
import * as z from 'zod';
import { canonicalJson } from '../canonical-json.ts';
import { attempt } from '../crypto/attempt.ts';
import { labelled } from '../crypto/hash.ts';
import type { Identity } from '../crypto/identity.ts';
import type { Random } from '../crypto/random.ts';
import type { Manifest } from '../election/manifest.ts';
import { BoardedBallot } from '../format/ballots.ts';
import { Entry1 } from '../format/entries-1.ts';
import { Consent2, Entry2, type Revocation2 } from '../format/entries-2.ts';
import type { FormatVersion } from '../format/version.ts';
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import { parse } from '../schema.ts';

export { BoardedBallot };

export const MAX_ENTRY_LENGTH = 32_000_000;

/** What officials may confirm for a whole election. `small-lists` belongs to version 1, the last two to version 2. */
export const ConsentSubject = z.enum(['small-lists', 'without-registrar', 'weak-safeguards', 'words']);
export type ConsentSubject = z.infer<typeof ConsentSubject>;

/** The body of a `consent` entry of any version. */
export const Consent = z.discriminatedUnion('subject', [
  Consent2,
  z.strictObject({ subject: z.literal('small-lists') }),
]);
export type Consent = z.infer<typeof Consent>;

export type Revocation = z.infer<typeof Revocation2>;

export const Entry = z.discriminatedUnion('version', [Entry1, Entry2], 'This program reads versions 1 and 2 only');
export type Entry = z.infer<typeof Entry>;
export type EntryType = Entry['type'];
export type EntryOf<Type extends EntryType> = Extract<Entry, { type: Type }>;
export type SignedEntry = Exclude<Entry, { type: 'ballot' }>;

/** An entry before it has an author and a signature. */
export type UnsignedEntry = {
  [Type in SignedEntry['type']]: { type: Type; body: Type extends 'manifest' ? Manifest : EntryOf<Type>['body'] };
}[SignedEntry['type']];

/** The board that an entry is signed for. */
export interface SigningScope {
  readonly version: FormatVersion;
  /** The election's fingerprint, or the manifest's hash while there is none. Either covers the version. */
  readonly context: string;
}

export function entryMessage(context: string, author: string, { type, body }: UnsignedEntry): Uint8Array {
  return labelled('entry', context, author, type, canonicalJson(body));
}

export function signEntry(
  { version, context }: SigningScope,
  author: { id: string; identity: Identity },
  draft: UnsignedEntry,
  random: Random,
): string {
  const signature = author.identity.signBoth(entryMessage(context, author.id, draft), random);
  return canonicalJson({ version, type: draft.type, author: author.id, body: draft.body, signature });
}

export function ballotEntry({ version }: Pick<Manifest, 'version'>, ballot: BoardedBallot): string {
  return canonicalJson({ version, type: 'ballot', body: ballot });
}

/** One encoding is accepted: the entry is parsed, written again, and refused if that differs. */
export function parseEntry(text: string): Entry | Refusal {
  if (text.length > MAX_ENTRY_LENGTH)
    return refuse('too-large', `The entry has ${text.length} characters, and the limit is ${MAX_ENTRY_LENGTH}.`);
  const json = attempt((): unknown => JSON.parse(text));
  if (json === undefined) return refuse('malformed', 'The entry is not JSON.');
  const entry = parse(Entry, json, 'The entry');
  if (isRefusal(entry)) return entry;
  const canonical = text.isWellFormed() && attempt(() => canonicalJson(entry)) === text;
  return canonical ? entry : refuse('malformed', 'The entry is not in canonical form.');
}
