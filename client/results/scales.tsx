/** The figures of score voting, STAR and majority judgment. */
import type { MajorityJudgment, MajorityJudgmentResult } from '@tabella/shared/contests/majority-judgment';
import type { Score, ScoreResult, Star } from '@tabella/shared/contests/score';
import { range } from '@tabella/shared/lists';
import type { ReactNode } from 'react';
import { ElectionText } from '../ui/index.ts';
import { LineKey, Swatch, Table, type Segment } from './charts.tsx';
import { Name, Standing, useContest } from './contest-context.tsx';
import { Disclosure } from './disclosure.tsx';
import { Pairwise } from './ranked.tsx';
import { VotesChart } from './votes.tsx';

const toneOf = (step: number, steps: number): number => step / (steps - 1);
const spread = (counts: readonly number[]): Segment[] =>
  counts.map((value, step) => ({ value, tone: toneOf(step, counts.length) }));

interface DistributionProps {
  /** Best first, like each row's counts. */
  readonly steps: readonly ReactNode[];
  readonly rows: readonly { candidate: string; counts: readonly number[]; blank: number }[];
}

function Distribution({ steps, rows }: DistributionProps): ReactNode {
  const { t, number } = useContest();
  return (
    <Disclosure summary={t('distribution')}>
      <Table
        caption={t('distribution.caption')}
        columns={[t('name'), ...steps, t('ofWhichBlank')]}
        rows={rows.map(({ candidate, counts, blank }) => ({
          key: candidate,
          label: <Name id={candidate} />,
          cells: [...counts, blank].map(number),
        }))}
      />
    </Disclosure>
  );
}

export function ScoreFigures({ contest, result }: { contest: Score | Star; result: ScoreResult }): ReactNode {
  const { t, number, winners } = useContest();
  const { runOff, pairwise, turnout } = result;
  const rows = result.candidates.toSorted((left, right) => right.total - left.total);
  return (
    <>
      <Table
        caption={t('points.caption', { most: contest.maxScore })}
        columns={[t('name'), t('points'), t('average')]}
        scale={turnout.valid * contest.maxScore}
        rows={rows.map(({ candidate, total }) => ({
          key: candidate,
          label: <Standing id={candidate} />,
          cells: [number(total), turnout.valid === 0 ? '–' : number((total / turnout.valid).toFixed(2))],
          segments: [{ value: total, tone: winners.includes(candidate) ? 'won' : 'plain' }],
        }))}
      />
      {runOff && (
        <>
          <VotesChart caption={t('runOff')} votes={runOff.finalists} whole={turnout.valid} />
          <p className="result-note">{t('noPreference', { ballots: runOff.noPreference })}</p>
        </>
      )}
      <Distribution
        steps={range(contest.maxScore + 1)
          .reverse()
          .map(number)}
        rows={rows.map(({ candidate, scores, blank }) => ({ candidate, counts: scores.toReversed(), blank }))}
      />
      {pairwise && (
        <Disclosure summary={t('headToHead')}>
          <Pairwise caption={t('pairwise')} ids={contest.candidates.map(({ id }) => id)} table={pairwise} />
        </Disclosure>
      )}
    </>
  );
}

export function GradeFigures({
  contest,
  result,
}: {
  contest: MajorityJudgment;
  result: MajorityJudgmentResult;
}): ReactNode {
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
          label: <Standing id={candidate} />,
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
