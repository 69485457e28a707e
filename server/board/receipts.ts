import type { Receipt } from '@tabella/shared/board/receipt';
import { toHex } from '@tabella/shared/crypto/bytes';
import { at } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import type { CosignedBoard } from './cosignatures.ts';

interface Place {
  readonly tracker: string;
  readonly index: number;
  /** Of the checkpoint. */
  readonly size: number;
  /** Unless given, with the cosignatures that there are for that size. */
  readonly note?: string | undefined;
}

export async function receiptAt(
  { board, cosignatures }: CosignedBoard,
  { tracker, index, size, note = cosignatures.note(size) }: Place,
  entryText?: string,
): Promise<Receipt> {
  const entry = entryText ?? at(await board.entries(index, index + 1), 0);
  const proof = board.log.inclusionProof(index, size).map((node) => toHex(node));
  const { fingerprint } = board.election;
  return { version: 1, election: board.id, fingerprint, tracker, index, entry, checkpoint: note, proof };
}

/** Unless it is given one, under the checkpoint that most guardians have cosigned, among those that cover the ballot. */
export async function receiptFor(
  cosigned: CosignedBoard,
  tracker: string,
  entryText?: string,
  under?: { readonly size: number; readonly note: string },
): Promise<Receipt> {
  const { board, cosignatures } = cosigned;
  const index = board.state.ballots.get(tracker)?.index ?? Infinity;
  if (index >= board.size) fail('not-found', 'No ballot with this tracker is on the board.');
  const size = under?.size ?? cosignatures.sizes().find((each) => each > index) ?? board.size;
  return receiptAt(cosigned, { tracker, index, size, note: under?.note }, entryText);
}
