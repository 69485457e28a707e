/** How often each candidate got each step of a scale. */
import type { ReactNode } from 'react';
import { Table, type Segment } from './charts.tsx';
import { NomineeName, useContest } from './contest-context.tsx';
import { Disclosure } from './disclosure.tsx';

export const toneOf = (step: number, steps: number): number => step / (steps - 1);
export const spread = (counts: readonly number[]): Segment[] =>
  counts.map((value, step) => ({ value, tone: toneOf(step, counts.length) }));

interface DistributionProps {
  /** Best first, like each row's counts. */
  readonly steps: readonly ReactNode[];
  readonly rows: readonly { candidate: string; counts: readonly number[]; blank: number }[];
}

export function Distribution({ steps, rows }: DistributionProps): ReactNode {
  const { t, amount } = useContest();
  return (
    <Disclosure summary={t('distribution')}>
      <Table
        caption={t('distribution.caption')}
        columns={[t('name'), ...steps, t('ofWhichBlank')]}
        rows={rows.map(({ candidate, counts, blank }) => ({
          key: candidate,
          label: <NomineeName id={candidate} />,
          cells: [...counts, blank].map(amount),
        }))}
      />
    </Disclosure>
  );
}
