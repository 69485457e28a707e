import type { Contest, ContestResult } from '@tabella/shared/contests/contest';
import { unlistedIn } from '@tabella/shared/contests/listed-write-ins';
import type { ReactNode } from 'react';
import { Name, Names, useContest } from './contest-context.tsx';

const MAX_WINNERS_IN_BOLD = 6;

function Winners({ result }: { result: Exclude<ContestResult, { kind: 'referendum' }> }): ReactNode {
  const { t } = useContest();
  const { winners } = result;
  if (winners.length <= MAX_WINNERS_IN_BOLD) {
    return (
      <p className="result-outcome result-accepted">
        {t('winners')}{' '}
        <strong>
          <Names ids={winners} />
        </strong>
      </p>
    );
  }
  const groups =
    result.kind === 'list'
      ? result.lists.map(({ list, candidates }) => ({
          list,
          ids: winners.filter((id) => candidates.some(({ candidate }) => candidate === id)),
        }))
      : [{ list: '', ids: winners }];
  return (
    <div className="result-outcome result-accepted result-many">
      <strong>{t('winners')}</strong>
      {groups
        .filter(({ ids }) => ids.length > 0)
        .map(({ list, ids }) => (
          <p key={list}>
            {list && (
              <strong>
                <Name id={list} />:{' '}
              </strong>
            )}
            <Names ids={ids} />
          </p>
        ))}
    </div>
  );
}

export function Outcome({
  contest,
  result,
  isFinal,
}: {
  contest: Contest;
  result: ContestResult;
  isFinal: boolean;
}): ReactNode {
  const { t } = useContest();
  if (result.kind === 'referendum') {
    return (
      <p className={`result-outcome result-${result.outcome}`}>
        <strong>{t(`outcome.${result.outcome}`)}</strong>
      </p>
    );
  }
  const { winners, tied, tiedFor } = result;
  const unfilled = 'seats' in contest ? contest.seats - winners.length : 0;
  return (
    <>
      {winners.length > 0 && <Winners result={result} />}
      {tiedFor !== null && (
        <p className="result-outcome result-waiting">
          {t(isFinal ? 'tie.final' : `tie.${tiedFor}`)}{' '}
          <strong>
            <Names ids={tied} unlisted={unlistedIn(result).tied} />
          </strong>
        </p>
      )}
      {tiedFor === null && unfilled > 0 && (
        <p className="result-outcome">{winners.length === 0 ? t('nobody') : t('unfilled', { seats: unfilled })}</p>
      )}
    </>
  );
}
