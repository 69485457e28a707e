/** From the first contest to the receipt, in an election where the voter casts or audits. */
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { Receipt } from '@tabella/shared/board/receipt';
import type { OnionView } from '@tabella/shared/casting/cast-or-audit/onion-session';
import type { Choice } from '@tabella/shared/contests/contest';
import { useAnswer } from '../answer.ts';
import { Ballot } from '../ballot.tsx';
import { inBackground, type Booth } from '../booth.ts';
import type { Choices } from '../choices.ts';
import { isFailure, type Failure } from '../failure.ts';
import { AnotherBallot } from '../pages/another-ballot.tsx';
import { ReceiptPage, type Arrival } from '../pages/finish.tsx';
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
  onAnotherBallot: () => void;
}

function Choosing({ booth, view, onCast, onAnotherBallot }: ChoosingProps): ReactNode {
  const [choices, setChoices] = useState(view.choices);
  // What the device kept may be another tab's. So its tracker comes only after the review, which gives the same one.
  const [{ tracker, auditCode }, setOnion] = useState<Onion>({ auditCode: view.auditCode });
  const [reviewed, setReviewed] = useState(false);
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
    if (isFailure(value) && value.cause === 'card-locked') return onAnotherBallot();
    setTrouble(isFailure(value) ? value : undefined);
    setOnion(isFailure(value) ? {} : { [key]: value });
    if (!isFailure(value)) go(next);
  }
  const seal = (): void => {
    setReviewed(true);
    inBackground(step('tracker', booth.seal(), 'tracker'));
  };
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
  if (place === 'audit' && auditCode)
    return <AuditPage code={auditCode} go={go} onAgain={reviewed ? seal : () => go('review')} />;
  if (place === 'tracker' && tracker) {
    const audit = (): void => inBackground(step('audit', booth.audit(tracker), 'auditCode'));
    return <TrackerPage tracker={tracker} go={go} onCast={() => onCast(tracker, choices)} onAudit={audit} />;
  }
  return <Ballot contests={view.contests} choices={choices} place={place} go={go} onChoose={choose} onSend={seal} />;
}

function Cast({ receipt, arrival }: { receipt: Receipt; arrival: Arrival }): ReactNode {
  usePlace(['receipt'], 'receipt');
  return (
    <ReceiptPage receipt={receipt} arrival={arrival}>
      <LookUpAdvice tracker={receipt.tracker} />
    </ReceiptPage>
  );
}

interface CastingProps {
  booth: Booth;
  /** Undefined for a card that has voted. */
  tracker: string | undefined;
  /** For a receipt that is not this tracker's. */
  otherwise: (tracker: string) => Arrival;
  onSpent: () => void;
  onAnotherBallot: () => void;
}

function Casting({ booth, tracker, otherwise, onSpent, onAnotherBallot }: CastingProps): ReactNode {
  const request = useCallback(async () => {
    const answer = tracker ? await booth.cast(tracker) : undefined;
    return answer && !(isFailure(answer) && answer.cause === 'already-voted') ? answer : booth.receipt();
  }, [booth, tracker]);
  const [answer, retry] = useAnswer<Receipt>(request);
  const another = isFailure(answer) && answer.cause === 'card-locked';
  useEffect(() => {
    if (another) onAnotherBallot();
  }, [another, onAnotherBallot]);
  const during = tracker ? 'confirming' : 'finishing';
  if (answer === undefined || another) return <WaitingPage what={during} />;
  if (!isFailure(answer))
    return <Cast receipt={answer} arrival={answer.tracker === tracker ? 'cast' : otherwise(answer.tracker)} />;
  if (answer.cause === 'out-of-turn') return <SpentPage onReview={onSpent} />;
  return <FailurePage failure={answer} during={during} onRetry={retry} />;
}

export function OnionVoting({ booth, view: first, returning }: Props & { returning: boolean }): ReactNode {
  const [view, setView] = useState(first);
  const [waiting, setWaiting] = useState(first.step === 'sent');
  const onAnotherBallot = useCallback(() => setWaiting(true), []);
  const cast = (tracker: string | undefined, choices = view.choices): void => {
    setView({ ...view, step: 'sent', tracker, choices, auditCode: undefined });
    setWaiting(false);
  };

  if (view.step !== 'cast' && view.voting === 'not-open') return <NotOpenPage />;
  if (view.step !== 'cast' && view.voting === 'closed') return <ClosedPage />;
  if (waiting) {
    const events = { onTakeUp: cast, onVoted: () => cast(undefined) };
    return <AnotherBallot booth={booth} contests={view.contests} choseHere={first.step !== 'sent'} {...events} />;
  }
  if (view.step === 'cast' || view.step === 'sent') {
    // After a lost answer and a reload, the device still knows the tracker that it sent.
    const otherwise = (found: string): Arrival =>
      first.step !== 'cast' ? 'overtaken' : returning || found === first.tracker ? 'returning' : 'unexpected';
    const onSpent = (): void => setView({ ...view, step: 'choosing', place: 'review', tracker: undefined });
    const tracker = view.step === 'sent' ? view.tracker : undefined;
    return (
      <Casting
        booth={booth}
        tracker={tracker}
        otherwise={otherwise}
        onSpent={onSpent}
        onAnotherBallot={onAnotherBallot}
      />
    );
  }
  return <Choosing booth={booth} view={view} onCast={cast} onAnotherBallot={onAnotherBallot} />;
}
