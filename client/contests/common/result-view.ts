import type { ReactNode } from 'react';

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
  /** The fewest ballots that meet a quorum, if the contest has one. */
  ballotsNeeded?(result: Result): number | undefined;
  /** For a long line of winners. */
  winnersByList?(result: Result): { list: string; ids: string[] }[];
}
