import type { ReactNode } from 'react';
import { Table } from './charts.tsx';
import { NameWithOutcome, useContest } from './contest-context.tsx';

interface VotesProps {
  readonly caption: string;
  readonly votes: readonly { candidate: string; votes: number }[];
  /** What a share is of. Without it no shares are shown. */
  readonly whole?: number;
  readonly scale?: number;
}

export function VotesChart({ caption, votes, whole, scale }: VotesProps): ReactNode {
  const { t, amount, percent, winners } = useContest();
  return (
    <Table
      caption={caption}
      columns={[t('name'), t('votes'), ...(whole === undefined ? [] : [t('share')])]}
      scale={scale ?? whole}
      rows={votes
        .toSorted((left, right) => right.votes - left.votes)
        .map(({ candidate, votes: value }) => ({
          key: candidate,
          label: <NameWithOutcome id={candidate} />,
          cells: [amount(value), ...(whole === undefined ? [] : [percent(value, whole)])],
          segments: [{ value, tone: winners.includes(candidate) ? 'won' : 'plain' }],
        }))}
    />
  );
}
