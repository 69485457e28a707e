import type { ReactNode } from 'react';
import type { Score, ScoreResult, Star } from '@tabella/shared/contests/score/schema';
import { range } from '@tabella/shared/lists';
import { Table } from '../common/charts.tsx';
import { NameWithOutcome, useContest } from '../common/contest-context.tsx';
import { Disclosure } from '../common/disclosure.tsx';
import { Distribution } from '../common/distribution.tsx';
import { Pairwise } from '../common/pairwise.tsx';
import type { KindResultView } from '../common/result-view.ts';
import { VotesChart } from '../common/votes-chart.tsx';

function ScoreFigures({ contest, result }: { contest: Score | Star; result: ScoreResult }): ReactNode {
  const { t, number, amount, winners } = useContest();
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
          label: <NameWithOutcome id={candidate} />,
          cells: [amount(total), turnout.valid === 0 ? '–' : number((total / turnout.valid).toFixed(2))],
          segments: [{ value: total, tone: winners.includes(candidate) ? 'won' : 'plain' }],
        }))}
      />
      {runOff && (
        <>
          <VotesChart caption={t('runOff')} votes={runOff.finalists} whole={turnout.valid} />
          <p className="result-note">{t('noPreference', { ballots: amount(runOff.noPreference) })}</p>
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

export const scoreResultView: KindResultView<Score | Star, ScoreResult> = { Figures: ScoreFigures };
