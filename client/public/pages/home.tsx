import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { eligibleVoters, type ElectionSummary } from '@tabella/shared/api/status';
import { ElectionLanguages, ElectionText, Page, useDates } from '../../ui/index.ts';
import { Tags, Trouble, Waiting } from '../parts.tsx';
import { server } from '../server.ts';
import { useWording } from '../wording.ts';

/** Its links load their pages afresh: an election has the release that it pins, and the home page belongs to none. */
function ElectionItem({ election }: { election: ElectionSummary }): ReactNode {
  const { t, percent } = useWording();
  const date = useDates();
  const { id, title, languages, phase, sample, ballots, withoutLiveCard, closesAt } = election;
  const eligible = eligibleVoters(election);
  const describedBy = { 'aria-describedby': `title-${id}` };
  return (
    <li className="panel election">
      <div>
        <Tags election={election} />
        <h3 id={`title-${id}`}>
          <a href={`/e/${id}`}>
            <ElectionLanguages value={languages}>
              <ElectionText text={title} />
            </ElectionLanguages>
          </a>
        </h3>
        <p className="muted small">
          {phase === 'open' && `${t('time.closes')}: ${date(closesAt)}. `}
          {ballots > 0 &&
            `${t(withoutLiveCard?.paper ? 'turnout.online' : 'turnout')}: ${t('ofWhole', { part: ballots, whole: eligible })} (${percent(ballots, eligible)})`}
        </p>
      </div>
      <div className="actions">
        {phase === 'open' && sample && (
          <a className="button" href={`/e/${id}/samples`} {...describedBy}>
            {t('home.try')}
          </a>
        )}
        {phase === 'open' && !sample && (
          <a className="button" href={`/vote/${id}`} {...describedBy}>
            {t('home.vote')}
          </a>
        )}
        {phase === 'finished' && (
          <a className="button button-secondary" href={`/e/${id}`} {...describedBy}>
            {t('action.result')}
          </a>
        )}
        {ballots > 0 && (
          <a href={`/e/${id}/board`} {...describedBy}>
            {t('action.find')}
          </a>
        )}
      </div>
    </li>
  );
}

export function Home(): ReactNode {
  const { t } = useWording();
  const { data, error, refetch } = useQuery({
    queryKey: ['elections'],
    queryFn: () => server(BOARD_ROUTES.elections, {}),
    refetchInterval: 10_000,
  });
  const openFirst = data?.elections.toSorted(
    (left, right) => Number(right.phase === 'open') - Number(left.phase === 'open'),
  );
  return (
    <Page
      wide
      title={t('home.elections')}
      footer={
        <p>
          <a href="/dashboard">{t('home.dashboard')}</a>
        </p>
      }
    >
      <div className="prose">
        <h1>{t('home.title')}</h1>
        <p className="lead muted">
          {t('home.lead')} <Link to="/about">{t('about.title')}</Link>
        </p>
      </div>
      <h2>{t('home.elections')}</h2>
      {error ? <Trouble error={error} retry={refetch} /> : !data && <Waiting />}
      {openFirst?.length === 0 && <p>{t('home.none')}</p>}
      <ul className="plain-list">
        {openFirst?.map((election) => (
          <ElectionItem key={election.id} election={election} />
        ))}
      </ul>
    </Page>
  );
}
