/** Which figures a source gives for a contest. It gives no more than the count needs, since each can help to tell a vote. */
import type { PaperRow } from '../contests/common/counting.ts';
import type { Contest } from '../contests/contest.ts';
import { paperRows } from '../contests/paper.ts';
import type { Manifest } from './manifest.ts';

export interface PaperShape {
  /** The valid ballots are entered one by one. */
  readonly whole: boolean;
  /** The ballots' weights decide. Otherwise an election with weights needs only their sum, for the turnout. */
  readonly byWeight: boolean;
  readonly rows: readonly PaperRow[];
  readonly weightRows: readonly PaperRow[];
}

export function paperShapeOf({ weights }: Pick<Manifest, 'weights'>, contest: Contest): PaperShape {
  const [rows, byWeight] = [paperRows(contest), weights !== undefined && contest.by !== 'heads'];
  return {
    whole: !rows,
    byWeight,
    rows: (!byWeight || contest.by === 'both') && rows ? rows : [],
    weightRows: byWeight && rows ? rows : [],
  };
}
