/** From a link to an open card. Logging in spends nothing and shows no vote, so it needs no press of a button. */
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useLinkT, useT } from '../../texts/voter.ts';
import { ElectionText } from '../../ui/index.ts';
import { address, useOpenedLink } from '../address.ts';
import { Frame, useElection } from '../frame.tsx';
import { useLogIn, type EntranceProps } from '../log-in.tsx';
import { ClosedPage, FailurePage, NotOpenPage, WaitingPage } from '../pages/problems.tsx';
import { WAYS_IN } from './ways-in.tsx';

/** The card can no longer be opened, so nothing here can tell whether it voted. */
function EndedPage(): ReactNode {
  const [t, common] = [useLinkT(), useT()];
  return (
    <Frame title={common('closed.title')} view="ended">
      <ElectionText as="p" className="caption" text={useElection().manifest.title} />
      <h1>{common('closed.title')}</h1>
      <p className="lead">{t('entrance.ended')}</p>
      <div className="actions">
        <a className="button" href={address.election}>
          {common('problem.toElection')}
        </a>
      </div>
    </Frame>
  );
}

export function LinkEntrance({ booth, voting, onStarted }: EntranceProps): ReactNode {
  const { manifest } = useElection();
  const [attempt, setAttempt] = useState<{ code: string }>(useOpenedLink());
  const [wantsReceipt, setWantsReceipt] = useState(false);
  const { failure, factorPage, withLinked, withTyped, dismissFailure } = useLogIn(booth, onStarted);
  const logIn = useEffectEvent(withLinked);
  useEffect(() => {
    if (attempt.code) void logIn(attempt.code);
  }, [attempt]);
  const open = (code: string): void => {
    dismissFailure();
    setAttempt({ code });
  };

  if (factorPage) return factorPage;
  if (attempt.code && !failure) return <WaitingPage what="loading" />;
  const damaged = failure?.cause === 'mistyped-code' || failure?.cause === 'unknown-card';
  if (failure?.cause === 'closed' || failure?.cause === 'already-voted') return <EndedPage />;
  if (failure && !damaged)
    return <FailurePage failure={failure} during="starting" onRetry={() => open(attempt.code)} />;
  if (voting === 'not-open' && !damaged) return <NotOpenPage />;
  const WayIn = WAYS_IN[manifest.delivery ?? 'print'];
  // The registrar erases the start codes at the close, so signing on leads to no receipt then.
  if (voting === 'closed' && manifest.delivery === 'sign-on') return <EndedPage />;
  if (voting === 'closed' && !wantsReceipt && !damaged) return <ClosedPage onReceipt={() => setWantsReceipt(true)} />;
  return <WayIn booth={booth} closed={voting === 'closed'} damaged={damaged} onCode={open} onTyped={withTyped} />;
}
