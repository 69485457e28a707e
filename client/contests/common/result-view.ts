import type { ReactNode } from 'react';
import type { WeightAndHeads } from '@tabella/shared/contests/common/schema';

export interface FiguresProps<Contest, Result> {
  readonly contest: Contest;
  readonly result: Result;
  /** False for a reporting unit. */
  readonly decides: boolean;
}

/** A kind of contest on the result's pages. */
export interface KindResultView<Contest, Result> {
  /** Apart from the turnout and the outcome. */
  Figures(props: FiguresProps<Contest, Result>): ReactNode;
  /** The least weight and the fewest ballots that meet a quorum. Each is 0 where the contest asks for none. */
  quorum?(result: Result): WeightAndHeads;
  /** For a long line of winners. */
  winnersByList?(result: Result): { list: string; ids: string[] }[];
}
