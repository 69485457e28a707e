import type { ReactNode } from 'react';
import type { List, ListResult } from '@tabella/shared/contests/list/schema';
import { sum } from '@tabella/shared/count/exact';
import { range } from '@tabella/shared/lists';
import { LineKey, Table } from '../common/charts.tsx';
import { NameWithOutcome, NomineeName, useContest } from '../common/contest-context.tsx';
import { Disclosure } from '../common/disclosure.tsx';
import type { KindResultView } from '../common/result-view.ts';
import { VotesChart } from '../common/votes-chart.tsx';

function Allocation({ allocation }: Pick<ListResult, 'allocation'>): ReactNode {
  const { t, number, amount } = useContest();
  return (
    <Disclosure summary={t('allocation')}>
      <Table
        caption={t('allocation.caption')}
        columns={[t('list'), t('seats')]}
        rows={allocation.map(({ list, seats, by, value }, index) => ({
          key: String(index),
          label: (
            <>
              {number(index + 1)}. <NomineeName id={list} />
              <small>{t(`award.${by}`, { value: amount(value) })}</small>
            </>
          ),
          cells: [`+${number(seats)}`],
        }))}
      />
    </Disclosure>
  );
}

function ListFigures({ contest, result, decides }: { contest: List; result: ListResult; decides: boolean }): ReactNode {
  const { t, amount, percent } = useContest();
  const lists = result.lists.toSorted((left, right) => right.votes - left.votes);
  const all = sum(lists.map(({ votes }) => votes));
  const strongest = Math.max(...lists.flatMap(({ candidates }) => candidates.map(({ votes }) => votes)));
  const threshold = decides ? contest.threshold : undefined;
  return (
    <>
      <Table
        caption={t('listVotes')}
        columns={[t('list'), t('votes'), t('share')]}
        scale={all}
        line={threshold === undefined ? undefined : result.votesNeeded}
        rows={lists.map(({ list, votes, seats, reachedThreshold }) => ({
          key: list,
          label: (
            <>
              <NameWithOutcome id={list} />
              {decides && seats > 0 && (
                <span className="result-seats">
                  <span className="result-mark result-mark-won">{t('seatCount', { count: seats })}</span>
                  {range(seats).map((seat) => (
                    <i key={seat} />
                  ))}
                </span>
              )}
              {decides && !reachedThreshold && <span className="result-mark">{t('belowThreshold')}</span>}
            </>
          ),
          cells: [amount(votes), percent(votes, all)],
          segments: [{ value: votes, tone: decides && seats > 0 ? 'won' : 'plain' }],
        }))}
      />
      {threshold !== undefined && (
        <LineKey>{t('threshold', { threshold, needed: amount(result.votesNeeded) })}</LineKey>
      )}
      {result.emptyLines > 0 && <p className="result-note">{t('emptyLines', { lines: amount(result.emptyLines) })}</p>}
      {decides && result.allocation.length > 0 && <Allocation allocation={result.allocation} />}
      {lists.map(({ list, ballots, unusedLines, vacant, candidates }) => (
        <Disclosure
          key={list}
          summary={
            <>
              {t('candidatesOf')} <NomineeName id={list} />
            </>
          }
        >
          <VotesChart caption={t('votes')} votes={candidates} scale={strongest} />
          <p className="result-note">
            {t('listBallots', { ballots: amount(ballots), lines: amount(unusedLines) })}{' '}
            {decides && vacant > 0 && t('vacant', { seats: vacant })}
          </p>
        </Disclosure>
      ))}
    </>
  );
}

export const listResultView: KindResultView<List, ListResult> = {
  Figures: ListFigures,
  winnersByList: ({ lists, winners }) =>
    lists.map(({ list, candidates }) => ({
      list,
      ids: winners.filter((id) => candidates.some(({ candidate }) => candidate === id)),
    })),
};
