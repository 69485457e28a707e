/** What a device keeps of a ballot that it has sent. */
import type { Ballot } from '../../format/ballots.ts';

export interface SentBallot {
  readonly ballot: Ballot;
  readonly replySecret: string;
  readonly partialCodes: readonly string[];
  /** For each slot, the position of its option in its field. */
  readonly positions: readonly number[];
}
