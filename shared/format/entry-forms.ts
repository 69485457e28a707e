/** The forms of entry that every version has. */
import * as z from 'zod';
import { base64, Count, Digest, Instant, plainText } from '../schema.ts';
import { AuditorKeys, GuardianKey, PublicKeysOfElection } from './keys.ts';
import { AuditorId, DualSignature, GuardianId, MixerId } from './parties.ts';
import type { FormatVersion } from './version.ts';

export const [server, registrar] = [z.literal('server'), z.literal('registrar')];
const [guardian, auditor, mixer] = [GuardianId, AuditorId, MixerId];
const body = z.strictObject;
const [Parts, Seed] = [z.array(Digest), base64(32)];

export function signedIn<Version extends FormatVersion>(version: Version) {
  return <Type extends string, Author extends z.ZodType<string>, Body extends z.ZodType>(
    type: Type,
    author: Author,
    body: Body,
  ) => z.strictObject({ version: z.literal(version), type: z.literal(type), author, body, signature: DualSignature });
}

export function cardsBody<Revocation extends z.ZodType>(revocation: Revocation) {
  return body({
    /** The leaf hash of the registrar's entry before this one. */
    previous: Digest.nullable(),
    /** The blob of cards. */
    cards: Digest,
    masterKeys: z.array(base64()),
    revocations: z.array(revocation).max(2000),
  });
}

/** The parts of those forms that differ between versions. */
type OwnParts = Record<'contribution' | 'chainEnd' | 'ballot', z.ZodType> & { readonly extender: z.ZodType<string> };

/**
 * Fields named `turn` and `shuffle` hold the index of an earlier entry, so that no entry can be replayed later. `chain`
 * is the hash of the shuffles that the author saw, so that a forked board cannot make its honest work look false.
 */
export function commonForms<Version extends FormatVersion, Own extends OwnParts>(version: Version, own: Own) {
  const signed = signedIn(version);
  return [
    signed('key-commitment', guardian, body({ hash: Digest })),
    signed('key-shares', guardian, own.contribution as Own['contribution']),
    signed('key-complaint', guardian, body({ accused: GuardianId, reason: plainText(300) })),
    signed('key-confirmation', guardian, PublicKeysOfElection),

    signed('guardian-key', guardian, GuardianKey),
    signed('auditor-keys', auditor, AuditorKeys),
    signed('backup-drill', mixer, body({})),

    signed('cards-closed', registrar, own.chainEnd as Own['chainEnd']),

    signed('opened', server, body({ at: Instant })),
    signed('extension', server, body({ closesAt: Instant })),
    signed('extension-consent', own.extender as Own['extender'], body({ closesAt: Instant })),
    z.strictObject({ version: z.literal(version), type: z.literal('ballot'), body: own.ballot as Own['ballot'] }),
    signed('closed', server, body({ at: Instant, byOfficial: z.boolean() })),

    signed('box', mixer, body({ hash: Digest })),
    /** Keeps the first `keep` shuffles of the list's chain, and asks a guardian for the next. */
    signed('mix-turn', server, body({ list: Count, keep: Count, guardian: GuardianId })),
    signed('shuffle', guardian, body({ list: Count, turn: Count, chain: Digest, output: Digest, proof: Digest })),
    signed('shuffle-complaint', guardian, body({ list: Count, shuffle: Count, chain: Digest })),
    /** Asks the guardians that did not mix this list to decrypt it too. */
    signed('decryption-request', server, body({ list: Count })),
    signed(
      'decryption',
      guardian,
      body({ list: Count, shuffle: Count, chain: Digest, shares: Digest, proof: base64() }),
    ),

    signed('trip-wires', auditor, body({ list: Count, box: Digest, parts: Parts })),
    signed(
      'mix',
      mixer,
      body({ list: Count, input: Digest, kept: Count, failed: Count, repeated: Count, parts: Parts }),
    ),
    /** `chains` names the end of every list's mix. `key` and `tripWires` are seeds. */
    signed('reveal', auditor, body({ chains: z.array(Digest), key: Seed, tripWires: Seed })),
    signed('release', auditor, body({ key: Seed })),
    signed('alarm', mixer, body({ transcript: Digest, accused: MixerId, reason: plainText(300) })),
    signed('overdue', server, body({ party: MixerId, at: Instant })),

    /** Makes the last result final. */
    signed('published', server, body({ at: Instant })),
  ] as const;
}
