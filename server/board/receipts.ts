import type { Receipt } from '@tabella/shared/board/receipt';
import { toHex } from '@tabella/shared/crypto/bytes';
import { at } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import type { CosignedBoard } from './cosignatures.ts';

/** Unless it is given one, under the checkpoint that most guardians have cosigned, among those that cover the ballot. */
export async function receiptFor(
  { board, cosignatures }: CosignedBoard,
  tracker: string,
  entryText?: string,
  under?: { readonly size: number; readonly note: string },
): Promise<Receipt> {
  const index = board.state.ballots.get(tracker)?.index ?? Infinity;
  if (index >= board.size) fail('not-found', 'No ballot with this tracker is on the board.');
  const entry = entryText ?? at(await board.entries(index, index + 1), 0);
  const size = under?.size ?? cosignatures.sizes().find((cosigned) => cosigned > index) ?? board.size;
  const proof = board.log.inclusionProof(index, size).map((node) => toHex(node));
  const { fingerprint } = board.election;
  return {
    version: 1,
    election: board.id,
    fingerprint,
    tracker,
    index,
    entry,
    checkpoint: under?.note ?? cosignatures.note(size),
    proof,
  };
}
