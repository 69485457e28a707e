/** What can stand on a board. An entry is one line of canonical JSON. */
import * as z from 'zod';
import { canonicalJson } from '../canonical-json.ts';
import { attempt } from '../crypto/attempt.ts';
import { labelled } from '../crypto/hash.ts';
import { DualSignature, type Identity } from '../crypto/identity.ts';
import type { Random } from '../crypto/random.ts';
import { ConfirmedBallot } from '../election/ballot.ts';
import { Contribution } from '../election/ceremony.ts';
import { PublicKeysOfElection } from '../election/election.ts';
import { AuditorId, GuardianId, Manifest, MixerId } from '../election/manifest.ts';
import { CastOnion } from '../election/onion-ballot.ts';
import { AuditorKeys, GuardianKey } from '../election/onion-election.ts';
import { MOST_CARDS_A_BATCH } from '../election/public-card.ts';
import { Result } from '../election/result.ts';
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import { base64, CardId, Count, Digest, Instant, parse, plainText } from '../schema.ts';

export const ENTRY_VERSION = 1;
export const MOST_ENTRY_LENGTH = 32_000_000;

/** What an official may confirm in one-machine mode, in place of the guardians' operators. */
export const CountingConsent = z.enum(['small-lists', 'without-registrar']);
export type CountingConsent = z.infer<typeof CountingConsent>;

export const Revocation = z.strictObject({ card: CardId, replacement: CardId.nullable() });
export type Revocation = z.infer<typeof Revocation>;

function signed<Type extends string, Author extends z.ZodType<string>, Body extends z.ZodType>(
  type: Type,
  author: Author,
  body: Body,
) {
  return z.strictObject({
    version: z.literal(ENTRY_VERSION),
    type: z.literal(type),
    author,
    body,
    signature: DualSignature,
  });
}

const [server, registrar, guardian] = [z.literal('server'), z.literal('registrar'), GuardianId];
const [auditor, mixer] = [AuditorId, MixerId];
const body = z.strictObject;
const [Parts, Seed] = [z.array(Digest), base64(32)];

/** The fold takes only the form of the election's own method. */
export const BoardedBallot = z.union([ConfirmedBallot, CastOnion]);
export type BoardedBallot = z.infer<typeof BoardedBallot>;

/**
 * Fields named `turn` and `shuffle` hold the index of an earlier entry, so that no entry can be replayed later. `chain`
 * is the hash of the shuffles that the author saw, so that a forked board cannot make its honest work look false.
 */
export const Entry = z.discriminatedUnion('type', [
  signed('manifest', server, Manifest),

  signed('key-commitment', guardian, body({ hash: Digest })),
  signed('key-shares', guardian, Contribution),
  signed('key-complaint', guardian, body({ accused: GuardianId, reason: plainText(300) })),
  signed('key-confirmation', guardian, PublicKeysOfElection),

  signed('guardian-key', guardian, GuardianKey),
  signed('auditor-keys', auditor, AuditorKeys),
  signed('backup-drill', mixer, body({})),

  signed(
    'cards',
    registrar,
    body({
      /** The leaf hash of the registrar's entry before this one. */
      previous: Digest.nullable(),
      /** The blob of cards. */
      cards: Digest,
      masterKeys: z.array(base64()),
      revocations: z.array(Revocation).max(MOST_CARDS_A_BATCH),
    }),
  ),
  signed('cards-closed', registrar, body({ previous: Digest.nullable() })),

  signed('opened', server, body({ at: Instant })),
  signed('extension', server, body({ closesAt: Instant })),
  signed('extension-consent', guardian, body({ closesAt: Instant })),
  z.strictObject({ version: z.literal(ENTRY_VERSION), type: z.literal('ballot'), body: BoardedBallot }),
  signed('closed', server, body({ at: Instant, byOfficial: z.boolean() })),

  signed('consent', server, body({ subject: CountingConsent })),
  signed('box', mixer, body({ hash: Digest })),
  /** Keeps the first `keep` shuffles of the list's chain, and asks a guardian for the next. */
  signed('mix-turn', server, body({ list: Count, keep: Count, guardian: GuardianId })),
  signed('shuffle', guardian, body({ list: Count, turn: Count, chain: Digest, output: Digest, proof: Digest })),
  signed('shuffle-complaint', guardian, body({ list: Count, shuffle: Count, chain: Digest })),
  /** Asks the guardians that did not mix this list to decrypt it too. */
  signed('decryption-request', server, body({ list: Count })),
  signed('decryption', guardian, body({ list: Count, shuffle: Count, chain: Digest, shares: Digest, proof: base64() })),

  signed('trip-wires', auditor, body({ list: Count, box: Digest, parts: Parts })),
  signed('mix', mixer, body({ list: Count, input: Digest, kept: Count, failed: Count, repeated: Count, parts: Parts })),
  /** `chains` names the end of every list's mix. `key` and `tripWires` are seeds. */
  signed('reveal', auditor, body({ chains: z.array(Digest), key: Seed, tripWires: Seed })),
  signed('release', auditor, body({ key: Seed })),
  signed('alarm', mixer, body({ transcript: Digest, accused: MixerId, reason: plainText(300) })),
  signed('overdue', server, body({ party: MixerId, at: Instant })),

  signed('result', server, Result),
  /** Makes the last result final. */
  signed('published', server, body({ at: Instant })),
]);
export type Entry = z.infer<typeof Entry>;
export type EntryType = Entry['type'];
export type EntryOf<Type extends EntryType> = Extract<Entry, { type: Type }>;
export type SignedEntry = Exclude<Entry, { type: 'ballot' }>;

/** An entry before it has an author and a signature. */
export type Draft = { [Type in SignedEntry['type']]: Pick<EntryOf<Type>, 'type' | 'body'> }[SignedEntry['type']];

/** `context` is the election's fingerprint, or the manifest's hash while there is none. */
export function entryMessage(context: string, author: string, { type, body }: Draft): Uint8Array {
  return labelled('entry', context, author, type, canonicalJson(body));
}

export function signEntry(
  context: string,
  author: { id: string; identity: Identity },
  draft: Draft,
  random: Random,
): string {
  const signature = author.identity.signBoth(entryMessage(context, author.id, draft), random);
  return canonicalJson({ version: ENTRY_VERSION, type: draft.type, author: author.id, body: draft.body, signature });
}

export function ballotEntry(ballot: BoardedBallot): string {
  return canonicalJson({ version: ENTRY_VERSION, type: 'ballot', body: ballot });
}

/** One encoding is accepted: the entry is parsed, written again, and refused if that differs. */
export function parseEntry(text: string): Entry | Refusal {
  if (text.length > MOST_ENTRY_LENGTH)
    return refuse('too-large', `The entry has ${text.length} characters, and the limit is ${MOST_ENTRY_LENGTH}.`);
  const json = attempt((): unknown => JSON.parse(text));
  if (json === undefined) return refuse('malformed', 'The entry is not JSON.');
  const entry = parse(Entry, json, 'The entry');
  if (isRefusal(entry)) return entry;
  const canonical = text.isWellFormed() && attempt(() => canonicalJson(entry)) === text;
  return canonical ? entry : refuse('malformed', 'The entry is not in canonical form.');
}

/** The names of the blobs that belong to an entry. */
export function blobsOf(entry: Entry): string[] {
  if (entry.type === 'cards') return [entry.body.cards];
  if (entry.type === 'trip-wires' || entry.type === 'mix') return entry.body.parts;
  if (entry.type === 'shuffle') return [entry.body.output, entry.body.proof];
  return entry.type === 'decryption' ? [entry.body.shares] : [];
}

/** The blob that folding an entry needs, if any. */
export function foldedBlobOf(entry: Entry): string | undefined {
  return entry.type === 'cards' ? entry.body.cards : undefined;
}
