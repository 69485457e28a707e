/** A result lists every distinct write-in, and must fit one entry of the board. */
import { MOST_ENTRY_LENGTH } from '../board/entries.ts';
import { writeInCount } from '../contests/contest.ts';
import { sum } from '../count/exact.ts';
import { contestsOfStyle, type Definition } from '../election/definition.ts';

/** At most this many characters: its text with every character escaped, and its id wherever a tie names it. */
export const WRITE_IN_RESULT_LENGTH = 440;

/** About how few voters could fill a result with write-ins alone. Infinite if there are none. */
export function votersToFillResult(definition: Pick<Definition, 'contests' | 'styles' | 'reportByUnit'>): number {
  const writeIns = definition.styles.map(({ id }) => sum(contestsOfStyle(definition, id).map(writeInCount)));
  const copies = definition.reportByUnit ? 2 : 1;
  return Math.floor(MOST_ENTRY_LENGTH / (Math.max(...writeIns) * copies * WRITE_IN_RESULT_LENGTH));
}
