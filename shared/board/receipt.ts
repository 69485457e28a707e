import * as z from 'zod';
import { attempt } from '../crypto/attempt.ts';
import { fromHex, utf8 } from '../crypto/bytes.ts';
import type { Manifest } from '../election/manifest.ts';
import { trackerOf } from '../format/ballots.ts';
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import { Count, Digest, Id } from '../schema.ts';
import { decodeTextFile } from '../text-file.ts';
import { readCheckpoint, type Checkpoint } from './checkpoint.ts';
import { parseEntry } from './entries.ts';
import { leafHash, verifyInclusion } from './merkle.ts';

/** The server's signed word that a ballot is on the board. It says nothing about the choices. */
export const Receipt = z.strictObject({
  version: z.literal(1),
  election: Id,
  fingerprint: Digest,
  tracker: Digest,
  index: Count,
  entry: z.string(),
  checkpoint: z.string(),
  proof: z.array(Digest).max(32),
});
export type Receipt = z.infer<typeof Receipt>;

export const MAX_RECEIPT_BYTES = 8_000_000;

/** An editor may have saved the file again, as UTF-16 or with a byte order mark. */
export function readReceipt(bytes: Uint8Array): Receipt | undefined {
  return attempt(() => Receipt.parse(JSON.parse(decodeTextFile(bytes))));
}

/** The checkpoint under which the tracker's ballot stands, or why the receipt does not show that. */
export function checkReceipt(
  election: { manifest: Manifest; fingerprint: string },
  tracker: string,
  receipt: Receipt,
): Checkpoint | Refusal {
  const { manifest, fingerprint } = election;
  if (receipt.election !== manifest.id || receipt.fingerprint !== fingerprint) {
    return refuse('conflict', 'The receipt is for another election.');
  }
  const entry = parseEntry(receipt.entry);
  if (isRefusal(entry)) return entry;
  if (receipt.tracker !== tracker || entry.type !== 'ballot' || trackerOf(fingerprint, entry.body.ballot) !== tracker) {
    return refuse('conflict', 'The receipt is for another ballot.');
  }
  const checkpoint = readCheckpoint(manifest, receipt.checkpoint);
  if (isRefusal(checkpoint)) return checkpoint;
  const proof = receipt.proof.map((node) => fromHex(node));
  const included = verifyInclusion(leafHash(utf8(receipt.entry)), receipt.index, checkpoint, proof);
  return included
    ? checkpoint
    : refuse('invalid-proof', 'The proof does not lead from the ballot to the signed checkpoint.');
}
