/** A list fixes the size of all that is posted about it. Without this check, one guardian could make the others load gigabytes. */
import type { Entry } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { shuffleProofLength } from '@tabella/shared/crypto/shuffle';
import { asElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { contestLayoutOf } from '@tabella/shared/tally/shuffle/mix-lists';
import { shuffleOf, type MixList } from '@tabella/shared/tally/shuffle/state';

function sizesOf(
  state: BoardState,
  list: MixList,
): Record<'output' | 'shuffleProof' | 'shares' | 'sharesProof', number> {
  const election = asElGamalElection(state.election);
  const { group } = election.suite;
  const [count, width] = [list.rows, contestLayoutOf(election, list.contest).columns.length];
  return {
    output: count * (width + 1) * group.elementLength,
    shuffleProof: shuffleProofLength(group, { count, width }),
    shares: count * width * group.elementLength,
    sharesProof: width * (2 * group.elementLength + group.scalars.byteLength),
  };
}

export function longestBlob(state: BoardState): number {
  return (shuffleOf(state).lists ?? []).reduce(
    (most, list) => Math.max(most, ...Object.values(sizesOf(state, list))),
    0,
  );
}

/** The fold refuses an entry about a list that is not there. */
export function hasItsSizes(state: BoardState, entry: Entry, blobLengths: readonly number[]): boolean {
  if (entry.type !== 'shuffle' && entry.type !== 'decryption') return true;
  const list = shuffleOf(state).lists?.[entry.body.list];
  if (!list) return true;
  const sizes = sizesOf(state, list);
  return entry.type === 'shuffle'
    ? blobLengths[0] === sizes.output && blobLengths[1] === sizes.shuffleProof
    : blobLengths[0] === sizes.shares && fromBase64Url(entry.body.proof).length === sizes.sharesProof;
}
