import type { BoardState } from '../../board/state.ts';
import { fromBase64Url } from '../../crypto/bytes.ts';
import { contentHash } from '../../crypto/hash.ts';
import { asElGamalElection } from './election.ts';

/** Two ballots with the same `a` show anyone the quotient of their votes. */
export function randomnessOf({ election }: BoardState, vote: string): string {
  const a = fromBase64Url(vote).subarray(0, asElGamalElection(election).suite.group.elementLength);
  return contentHash(a);
}
