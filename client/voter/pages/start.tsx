import { useEffect, useState, type ReactNode } from 'react';
import type { FactorAnswer } from '@tabella/shared/election/second-factor';
import { castingOf, forCasting } from '@tabella/shared/format/schemes';
import { useT } from '../../texts/voter.ts';
import { ElectionText, Notice, useDates, useElectionText } from '../../ui/index.ts';
import { address, codeFromLink } from '../address.ts';
import { canStore, deviceStorage, hasUnfinishedVote, type Booth } from '../booth.ts';
import type { BoothView } from '../booth.worker.ts';
import { CodeForm, Grouped, type Objection } from '../codes.tsx';
import { isFailure, type Failure } from '../failure.ts';
import { Frame, useElection, useEmailedCards } from '../frame.tsx';
import { LostCard } from '../lost-card.tsx';
import { placeInHistory, wasAtTheEnd } from '../places.ts';
import { BirthDatePage, FACTOR_CAUSES, SignOnPage } from '../second-factor/pages.tsx';
import { LostVotes } from './lost-votes.tsx';
import { FailurePage } from './problems.tsx';

/** Failures after which the voter stays at the field. */
const OBJECTIONS: Partial<Record<Failure['cause'], Objection>> = {
  'unknown-card': { key: 'start.unknown', inField: true },
  offline: { key: 'start.offline', inField: false },
  unavailable: { key: 'start.unavailable', inField: false },
  'rate-limited': { key: 'start.tooMany', inField: false },
};

/** What the device keeps may be of any card, such as one that was replaced. Only this tab's history tells whose turn it was. */
function returning(): 'unfinished' | 'finished' | undefined {
  if (wasAtTheEnd()) return 'finished';
  return placeInHistory() && hasUnfinishedVote(address.electionId) ? 'unfinished' : undefined;
}

function Guide(): ReactNode {
  const t = useT();
  const { manifest, fingerprint } = useElection();
  const emailedCodes = useEmailedCards() && forCasting(manifest, { 'return-codes': true, 'cast-or-audit': false });
  return (
    <>
      <h2>{t('start.stepsTitle')}</h2>
      <ol className="steps">
        {(['choose', 'compare', 'confirm', 'finish'] as const).map((step) => (
          <li key={step}>{t(`start.steps.${step}`)}</li>
        ))}
      </ol>
      {emailedCodes && <p>{t('emailed.start')}</p>}
      <p>
        {t('start.unsure')} <a href={address.practiceBallot}>{t('start.practice')}</a>
      </p>
      {fingerprint && (
        <>
          <h2>{t('frame.fingerprint')}</h2>
          <p>{t('start.fingerprint')}</p>
          <p className="inset">
            <Grouped value={fingerprint} />
          </p>
        </>
      )}
    </>
  );
}

interface Props {
  booth: Booth;
  /** Then the code only leads to a receipt. */
  closed: boolean;
  onStarted: (view: BoothView) => void;
}

export function StartPage({ booth, closed, onStarted }: Props): ReactNode {
  const t = useT();
  const say = useElectionText();
  const { manifest, closesAt, restorations = [] } = useElection();
  const date = useDates(manifest.timeZone)(closesAt);
  const [code, setCode] = useState(codeFromLink);
  const [failure, setFailure] = useState<Failure>();
  const [factorCause, setFactorCause] = useState<Failure['cause']>();
  const [back] = useState(returning);
  const [stores] = useState(canStore);

  useEffect(() => {
    const fill = (): void => setCode((typed) => codeFromLink() || typed);
    addEventListener('hashchange', fill);
    return () => removeEventListener('hashchange', fill);
  }, []);

  const start = async (startCode: string, answer?: FactorAnswer): Promise<Objection | undefined> => {
    // A browser that has signed on already, as after a reload, is not asked again.
    const given = answer ?? (manifest.secondFactor === 'sign-on' ? { kind: 'sign-on' } : undefined);
    const view = await booth.start(castingOf(manifest), manifest.id, startCode, deviceStorage, given);
    if (!isFailure(view)) onStarted(view);
    else if (FACTOR_CAUSES.includes(view.cause)) setFactorCause(view.cause);
    else if (!answer && OBJECTIONS[view.cause]) return OBJECTIONS[view.cause];
    else {
      setFactorCause(undefined);
      setFailure(view);
    }
    return undefined;
  };

  if (failure) return <FailurePage failure={failure} during="starting" onRetry={() => setFailure(undefined)} />;
  if (factorCause) {
    const FactorPage = manifest.secondFactor === 'sign-on' ? SignOnPage : BirthDatePage;
    return <FactorPage cause={factorCause} onAnswer={(answer) => start(code, answer)} />;
  }
  return (
    <Frame title={say(manifest.title)} view="start" cover={!closed}>
      <CodeForm kind="start" value={code} onChange={setCode} onSubmit={start}>
        <ElectionText as="h1" text={manifest.title} />
        {manifest.description && !back && <ElectionText as="p" className="lead" text={manifest.description} />}
        <p className="muted">{closed ? t('start.closed') : t('start.closes', { date })}</p>
        <LostVotes advice={closed ? undefined : 'lostVotes.check'} />
        {back && !closed && (back === 'unfinished' || restorations.length === 0) && (
          <Notice title={t(`start.${back}Title`)}>
            <p>{t(`start.${back}`)}</p>
          </Notice>
        )}
        {!stores && !closed && (
          <Notice tone="warning" title={t('start.noStorageTitle')}>
            <p>{t('start.noStorage')}</p>
          </Notice>
        )}
      </CodeForm>
      {!closed && <LostCard />}
      {!closed && <Guide />}
    </Frame>
  );
}
