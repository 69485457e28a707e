/** Where the link in a principal's notice leads. Opening it changes nothing, since mail filters follow links. */
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { ProxyAnswers, TakenBack } from '@tabella/shared/election/proxy-messages';
import { useT } from '../../texts/voter.ts';
import { Button, ElectionText, ErrorSummary, Notice, useDates } from '../../ui/index.ts';
import { address } from '../address.ts';
import type { Booth } from '../booth.ts';
import { isFailure, type Failure } from '../failure.ts';
import { Frame, useElection } from '../frame.tsx';
import { WaitingPage } from '../pages/problems.tsx';
import { isolated, UnderWayPage, useFailureText, useProxyT } from './parts.tsx';

type Standing = ProxyAnswers['standing'];

const OBSTACLES = { voted: 'back.final', outdated: 'back.outdated', busy: 'obstacle.busy' } as const;
const OF_A_DAMAGED_LINK: readonly Failure['cause'][] = ['mistyped-code', 'unauthenticated', 'forbidden'];

function Titled({
  title,
  view,
  problem,
  children,
}: {
  title: string;
  view: string;
  problem?: string | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <Frame title={title} view={view}>
      <ErrorSummary problems={problem ? [{ message: problem }] : []} />
      <ElectionText as="p" className="caption" text={useElection().manifest.title} />
      <h1>{title}</h1>
      {children}
    </Frame>
  );
}

function TakenBackPage({ hasVoted, delivery }: TakenBack): ReactNode {
  const t = useProxyT();
  return (
    <Titled title={t('back.doneTitle')} view="taken-back">
      {hasVoted && <p className="lead">{t('back.stillCounts')}</p>}
      {delivery === 'sign-on' ? (
        <a className="button" href={address.vote}>
          {t('back.sign-on')}
        </a>
      ) : (
        <p className="lead">{t(`back.${delivery}`)}</p>
      )}
    </Titled>
  );
}

export function TakeBack({ booth, code }: { booth: Booth; code: string }): ReactNode {
  const [t, common, failureText] = [useProxyT(), useT(), useFailureText()];
  const { manifest, fingerprint, closesAt } = useElection();
  const date = useDates(manifest.timeZone)(closesAt);
  const [{ standing, failure }, setOutcome] = useState<{ standing?: Standing; failure?: Failure }>({});
  const [busy, setBusy] = useState(false);

  const ask = (request: 'proxyStanding' | 'takeBackProxy'): Promise<Standing | Failure> =>
    booth[request]({ manifest, fingerprint: fingerprint ?? '' }, code);
  function show(answer: Standing | Failure): void {
    if (!isFailure(answer)) setOutcome({ standing: answer });
    else if (OF_A_DAMAGED_LINK.includes(answer.cause))
      setOutcome({ standing: { is: 'refused', obstacle: 'outdated' } });
    else setOutcome({ standing, failure: answer });
    setBusy(false);
  }
  const press = (request: Parameters<typeof ask>[0]) => (): void => {
    setBusy(true);
    void ask(request).then(show);
  };
  const arrive = useEffectEvent(() => ask('proxyStanding').then(show));
  useEffect(() => void arrive(), []);

  if (failure?.cause === 'closed')
    return (
      <Titled title={common('closed.title')} view="closed">
        <p className="lead">{common('closed.why')}</p>
        <a href={address.election}>{common('problem.toElection')}</a>
      </Titled>
    );
  const problem = failure && failureText(failure);
  if (!standing && !failure) return <WaitingPage what="loading" />;
  if (!standing)
    return (
      <Titled title={t('back.confirm')} view="take-back" problem={problem}>
        <Button busy={busy} onClick={press('proxyStanding')}>
          {t('lookAgain')}
        </Button>
      </Titled>
    );
  if (standing.is === 'taken-back')
    return standing.settled ? (
      <TakenBackPage {...standing} />
    ) : (
      <UnderWayPage busy={busy} onCheck={press('proxyStanding')} />
    );
  if (standing.is === 'refused')
    return (
      <Titled title={t('back.refusedTitle')} view="not-taken-back">
        <p className="lead">{t(OBSTACLES[standing.obstacle])}</p>
        <a href={address.election}>{common('problem.toElection')}</a>
      </Titled>
    );
  return (
    <Titled title={t('back.title', isolated(standing.proxy))} view="take-back" problem={problem}>
      <p className="lead">{t(standing.hasVoted ? 'back.voted' : 'back.notVoted')}</p>
      <p>
        {t('back.for', isolated(standing.principal))} {common('start.closes', { date })}
      </p>
      {standing.delivery === 'organisers' && <Notice tone="warning" title={t('back.slow')} />}
      <div className="actions">
        <Button busy={busy} onClick={press('takeBackProxy')}>
          {t('back.confirm')}
        </Button>
      </div>
      <p className="muted">{t('back.keep')}</p>
    </Titled>
  );
}
