import type { ReactNode } from 'react';
import type { Referendum, ReferendumResult } from '@tabella/shared/contests/referendum/schema';
import { LineKey, Table } from '../common/charts.tsx';
import { useContest } from '../common/contest-context.tsx';
import type { KindResultView } from '../common/result-view.ts';

function ReferendumFigures(props: { contest: Referendum; result: ReferendumResult; decides: boolean }): ReactNode {
  const { contest, result, decides } = props;
  const { t, number, percent } = useContest();
  const { valid } = result.turnout;
  return (
    <>
      <Table
        caption={t('votes')}
        columns={[t('answer'), t('votes'), t('share')]}
        scale={decides ? Math.max(valid, result.yesNeeded) : valid}
        line={decides ? result.yesNeeded : undefined}
        rows={(['yes', 'no'] as const).map((answer) => ({
          key: answer,
          label: t(answer),
          cells: [number(result[answer]), percent(result[answer], valid)],
          segments: [{ value: result[answer], tone: answer === 'yes' ? 'won' : 'against' }],
        }))}
      />
      {decides && (
        <LineKey>
          {t('yesNeeded', { needed: result.yesNeeded })}{' '}
          {t(`majority.${contest.majority}`, {
            threshold: contest.threshold ?? '',
            base: `${t(`base.${contest.denominator ?? 'valid'}`)} (${number(result.denominator)})`,
          })}
        </LineKey>
      )}
    </>
  );
}

export const referendumResultView: KindResultView<Referendum, ReferendumResult> = {
  Figures: ReferendumFigures,
  ballotsNeeded: ({ ballotsNeeded }) => ballotsNeeded || undefined,
};
