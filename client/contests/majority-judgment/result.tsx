import type { ReactNode } from 'react';
import type { MajorityJudgment, MajorityJudgmentResult } from '@tabella/shared/contests/majority-judgment/schema';
import { ElectionText } from '../../ui/index.ts';
import { LineKey, Swatch, Table } from '../common/charts.tsx';
import { NameWithOutcome, useContest } from '../common/contest-context.tsx';
import { Distribution, spread, toneOf } from '../common/distribution.tsx';
import type { KindResultView } from '../common/result-view.ts';

function GradeFigures({ contest, result }: { contest: MajorityJudgment; result: MajorityJudgmentResult }): ReactNode {
  const { t } = useContest();
  const { grades } = contest;
  const order = result.order.flat();
  const placeOf = (id: string): number => (order.includes(id) ? order.indexOf(id) : order.length);
  const rows = result.candidates.toSorted((left, right) => placeOf(left.candidate) - placeOf(right.candidate));
  const steps = grades.map(({ id, name }, step) => (
    <span key={id}>
      <Swatch tone={toneOf(step, grades.length)} />
      <ElectionText text={name} />
    </span>
  ));
  return (
    <>
      <Table
        caption={t('grades')}
        columns={[t('name'), t('majorityGrade')]}
        scale={result.turnout.valid}
        line={result.turnout.valid / 2}
        rows={rows.map(({ candidate, grades: counts, majorityGrade }) => ({
          key: candidate,
          label: <NameWithOutcome id={candidate} />,
          cells: [steps[grades.findIndex(({ id }) => id === majorityGrade)] ?? '–'],
          segments: spread(counts),
        }))}
      />
      <p className="result-legend">{steps}</p>
      <LineKey>{t('majorityGrade.line')}</LineKey>
      <Distribution
        steps={steps}
        rows={rows.map(({ candidate, grades: counts, blank }) => ({ candidate, counts, blank }))}
      />
    </>
  );
}

export const majorityJudgmentResultView: KindResultView<MajorityJudgment, MajorityJudgmentResult> = {
  Figures: GradeFigures,
};
