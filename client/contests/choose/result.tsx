import type { ReactNode } from 'react';
import type { Approval, Choose, ChooseResult } from '@tabella/shared/contests/choose/schema';
import { unlistedIn } from '@tabella/shared/contests/common/unlisted-write-ins';
import { Table } from '../common/charts.tsx';
import { NomineeName, useContest } from '../common/contest-context.tsx';
import { Disclosure } from '../common/disclosure.tsx';
import type { KindResultView } from '../common/result-view.ts';
import { VotesChart } from '../common/votes-chart.tsx';

/** Voters can write in any number of names, so only the strongest of them join the chart. */
const MAX_WRITE_INS_CHARTED = 10;

function ChooseFigures({ result }: { result: ChooseResult }): ReactNode {
  const { t, number, amount, winners } = useContest();
  const { writeIns } = result;
  const unlisted = unlistedIn(result);
  const written = new Set(writeIns.map(({ id }) => id));
  const uncharted = new Set(
    result.votes
      .filter(({ candidate }) => written.has(candidate) && !winners.includes(candidate))
      .sort((left, right) => right.votes - left.votes)
      .slice(MAX_WRITE_INS_CHARTED),
  );
  return (
    <>
      <VotesChart
        caption={t('votes.ofValid')}
        votes={result.votes.filter((row) => !uncharted.has(row))}
        whole={result.turnout.valid}
      />
      {writeIns.length > 0 && (
        <Disclosure summary={`${t('writeIns')} (${number(writeIns.length + unlisted.groups)})`}>
          <Table
            caption={t('writeIns.caption')}
            columns={[t('name'), t('ballots')]}
            rows={writeIns.map(({ id, ballots, status, countsFor }) => ({
              key: id,
              label: (
                <>
                  <NomineeName id={id} />
                  <small>
                    {t(`writeIn.${status}`)} {countsFor !== null && countsFor !== id && <NomineeName id={countsFor} />}
                  </small>
                </>
              ),
              cells: [amount(ballots)],
            }))}
          />
        </Disclosure>
      )}
      {unlisted.groups > 0 && (
        <p className="result-note">{t('writeIns.unlisted', { ...unlisted, ballots: amount(unlisted.ballots) })}</p>
      )}
    </>
  );
}

export const chooseResultView: KindResultView<Choose | Approval, ChooseResult> = { Figures: ChooseFigures };
