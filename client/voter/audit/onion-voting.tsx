/** From the first contest to the receipt, in an election where the voter casts or audits. */
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { Receipt } from '@tabella/shared/board/receipt';
import type { Choice } from '@tabella/shared/contests/contest';
import type { OnionView } from '@tabella/shared/voting/onion-session';
import { useAnswer } from '../answer.ts';
import { Ballot } from '../ballot.tsx';
import { inBackground, type Booth } from '../booth.ts';
import type { Choices } from '../choices.ts';
import { isFailure, type Failure } from '../failure.ts';
import { ReceiptPage } from '../pages/finish.tsx';
import { ClosedPage, FailurePage, NotOpenPage, WaitingPage } from '../pages/problems.tsx';
import { ballotPlaces, usePlace, type Place } from '../places.ts';
import { AuditPage, LookUpAdvice, SpentPage, TrackerPage } from './pages.tsx';

interface Props {
  booth: Booth;
  view: OnionView;
}

type Onion = Pick<OnionView, 'tracker' | 'auditCode'>;

interface ChoosingProps extends Props {
  onCast: (tracker: string, choices: Choices) => void;
}

function Choosing({ booth, view, onCast }: ChoosingProps): ReactNode {
  const [choices, setChoices] = useState(view.choices);
  const [{ tracker, auditCode }, setOnion] = useState<Onion>(view);
  const [trouble, setTrouble] = useState<Failure | 'busy'>();
  const [wanted, go] = usePlace([...ballotPlaces(view.contests.length), 'tracker', 'audit'], view.place);
  // The browser's Back and Forward must not lead to an onion that has been audited or changed since.
  const ofOnion = auditCode ? 'audit' : tracker && 'tracker';
  const place = (wanted === 'tracker' || wanted === 'audit') && wanted !== ofOnion ? 'review' : wanted;
  useEffect(() => {
    inBackground(booth.remember(place));
    // On the tracker's page it would only hold up the cast.
    if (place !== 'tracker') void booth.precompute();
  }, [booth, place]);

  async function step(next: Place, answer: Promise<string | Failure>, key: keyof Onion): Promise<void> {
    setTrouble('busy');
    const value = await answer;
    setTrouble(isFailure(value) ? value : undefined);
    setOnion(isFailure(value) ? {} : { [key]: value });
    if (!isFailure(value)) go(next);
  }
  const seal = (): void => inBackground(step('tracker', booth.seal(), 'tracker'));
  const choose = (contestId: string, choice: Choice): void => {
    setChoices({ ...choices, [contestId]: choice });
    setOnion({});
    inBackground(booth.choose(contestId, choice));
  };

  if (trouble === 'busy') return <WaitingPage what="encrypting" />;
  if (trouble) {
    const review = (): void => setTrouble(undefined);
    if (trouble.cause === 'out-of-turn') return <SpentPage onReview={review} />;
    return <FailurePage failure={trouble} during="starting" onRetry={review} />;
  }
  if (place === 'audit' && auditCode) return <AuditPage code={auditCode} go={go} onAgain={seal} />;
  if (place === 'tracker' && tracker) {
    const audit = (): void => inBackground(step('audit', booth.audit(tracker), 'auditCode'));
    return <TrackerPage tracker={tracker} go={go} onCast={() => onCast(tracker, choices)} onAudit={audit} />;
  }
  return <Ballot contests={view.contests} choices={choices} place={place} go={go} onChoose={choose} onSend={seal} />;
}

function Cast({ receipt, earlier }: { receipt: Receipt; earlier: boolean }): ReactNode {
  usePlace(['receipt'], 'receipt');
  return (
    <ReceiptPage receipt={receipt} earlier={earlier}>
      <LookUpAdvice tracker={receipt.tracker} />
    </ReceiptPage>
  );
}

function Casting({ booth, view, onSpent }: Props & { onSpent: () => void }): ReactNode {
  const { tracker } = view;
  const toCast = view.step === 'cast' ? undefined : tracker;
  const request = useCallback(async () => {
    const answer = toCast ? await booth.cast(toCast) : undefined;
    return answer && !(isFailure(answer) && answer.cause === 'already-voted') ? answer : booth.receipt();
  }, [booth, toCast]);
  const [answer, retry] = useAnswer<Receipt>(request);
  const during = toCast ? 'confirming' : 'finishing';
  if (answer === undefined) return <WaitingPage what={during} />;
  if (!isFailure(answer)) return <Cast receipt={answer} earlier={answer.tracker !== tracker} />;
  if (answer.cause === 'out-of-turn') return <SpentPage onReview={onSpent} />;
  return <FailurePage failure={answer} during={during} onRetry={retry} />;
}

export function OnionVoting({ booth, view: first }: Props): ReactNode {
  const [view, setView] = useState(first);
  if (view.step !== 'cast' && view.voting === 'not-open') return <NotOpenPage />;
  if (view.step !== 'cast' && view.voting === 'closed') return <ClosedPage />;
  if (view.step === 'cast' || view.step === 'sent') {
    const onSpent = (): void => setView({ ...view, step: 'choosing', place: 'review', tracker: undefined });
    return <Casting booth={booth} view={view} onSpent={onSpent} />;
  }
  const onCast: ChoosingProps['onCast'] = (tracker, choices) =>
    setView({ ...view, step: 'sent', tracker, choices, auditCode: undefined });
  return <Choosing booth={booth} view={view} onCast={onCast} />;
}
