/** From the first contest to the receipt, for a voter whose card is open in the booth. */
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { CastVote, ReturnCodes, VoterView } from '@tabella/shared/casting/return-codes/voting-session';
import type { Choice } from '@tabella/shared/contests/contest';
import { useAnswer } from './answer.ts';
import { Ballot } from './ballot.tsx';
import { inBackground, type Booth } from './booth.ts';
import { isFailure, type Failure } from './failure.ts';
import { AnotherBallot } from './pages/another-ballot.tsx';
import { ConfirmPage } from './pages/confirm.tsx';
import { FinalisationDiffersPage, FinalisationPage, ReceiptPage, type Arrival } from './pages/finish.tsx';
import { ClosedPage, FailurePage, NotOpenPage, WaitingPage } from './pages/problems.tsx';
import { CodesDifferPage, ReturnCodesPage } from './pages/return-codes.tsx';
import {
  AFTER_CONFIRMING,
  AFTER_SENDING,
  ballotPlaces,
  placeInHistory,
  usePlace,
  type Go,
  type Place,
} from './places.ts';

interface StepProps {
  booth: Booth;
  view: VoterView;
  place: Place;
  go: Go;
}

function Choosing({ booth, view, place, go, onSend }: StepProps & { onSend: () => void }): ReactNode {
  const [choices, setChoices] = useState(view.choices);
  useEffect(() => {
    inBackground(booth.remember(place));
    // Both keep what they have computed, so only the first call costs anything. A fault shows when the voter sends.
    void booth.precompute();
    if (place === 'review') void booth.prepare();
  }, [booth, place]);
  const choose = (contestId: string, choice: Choice): void => {
    setChoices({ ...choices, [contestId]: choice });
    inBackground(booth.choose(contestId, choice));
  };
  return <Ballot {...{ choices, place, go, onSend }} contests={view.contests} weight={view.weight} onChoose={choose} />;
}

interface SentProps extends StepProps {
  onConfirmed: (vote?: CastVote) => void;
  onAnotherBallot: () => void;
}

function Sent({ booth, view, place, go, onConfirmed, onAnotherBallot }: SentProps): ReactNode {
  const [answer, retry] = useAnswer<ReturnCodes>(useCallback(() => booth.send(), [booth]));
  const [ticked, setTicked] = useState<ReadonlySet<number>>();
  const [confirming, setConfirming] = useState<{ code: string; failure?: Failure }>();
  const cause = isFailure(answer) ? answer.cause : undefined;
  useEffect(() => {
    if (cause === 'already-voted') onConfirmed();
    if (cause === 'card-locked') onAnotherBallot();
  }, [cause, onConfirmed, onAnotherBallot]);
  useEffect(() => inBackground(booth.remember(place)), [booth, place]);

  const tick = (positions: ReadonlySet<number>): void => {
    setTicked(positions);
    inBackground(booth.tick([...positions]));
  };

  /** False for a code that is not this card's, which never leaves the device. */
  const confirm = async (code: string): Promise<boolean> => {
    const vote = await booth.confirm(code);
    if (!isFailure(vote)) onConfirmed(vote);
    else if (vote.cause === 'already-voted') onConfirmed();
    else if (vote.cause === 'card-locked') onAnotherBallot();
    else if (vote.cause === 'wrong-confirmation' && !confirming) return false;
    else setConfirming({ code, failure: vote });
    return true;
  };

  // From here on nobody can say that the vote is not cast, so Back must not lead to a page that does.
  if (confirming) {
    const { code, failure } = confirming;
    const again = (): void => {
      setConfirming({ code });
      void confirm(code);
    };
    return failure ? (
      <FailurePage failure={failure} during="confirming" onRetry={again} />
    ) : (
      <WaitingPage what="confirming" />
    );
  }
  if (answer === undefined || cause === 'already-voted' || cause === 'card-locked')
    return <WaitingPage what="sending" />;
  if (isFailure(answer)) return <FailurePage failure={answer} during="sending" onRetry={retry} />;
  if (place === 'confirm') return <ConfirmPage onConfirm={confirm} go={go} />;
  if (place === 'codes-differ') return <CodesDifferPage go={go} />;
  return (
    <ReturnCodesPage
      contests={view.contests}
      answer={answer}
      ticked={ticked ?? new Set(answer.ticked)}
      onTick={tick}
      go={go}
    />
  );
}

interface ConfirmedProps extends StepProps {
  justCast: CastVote | undefined;
  arrival: Arrival;
}

function Confirmed({ booth, place, go, justCast, arrival }: ConfirmedProps): ReactNode {
  const [answer, retry] = useAnswer<CastVote>(useCallback(async () => justCast ?? booth.finish(), [booth, justCast]));
  const vote = justCast ?? answer;
  if (vote === undefined) return <WaitingPage what="finishing" />;
  if (isFailure(vote)) return <FailurePage failure={vote} during="finishing" onRetry={retry} />;
  if (place === 'receipt') return <ReceiptPage receipt={vote.receipt} onBack={() => go('finalisation')} />;
  if (place === 'finalisation-differs') return <FinalisationDiffersPage receipt={vote.receipt} go={go} />;
  return <FinalisationPage vote={vote} arrival={arrival} go={go} />;
}

export function Voting({ booth, view, returning }: { booth: Booth; view: VoterView; returning: boolean }): ReactNode {
  const [step, setStep] = useState(view.step);
  const [justCast, setJustCast] = useState<CastVote>();
  const places =
    step === 'confirmed' ? AFTER_CONFIRMING : step === 'choosing' ? ballotPlaces(view.contests.length) : AFTER_SENDING;
  // The device keeps nothing for a card that has voted, so then only the history knows the place.
  const [place, go] = usePlace(places, view.step === 'confirmed' ? placeInHistory() : view.place);
  const onConfirmed = useCallback((vote?: CastVote) => {
    setJustCast(vote);
    setStep('confirmed');
  }, []);
  const onAnotherBallot = useCallback(() => setStep('waiting'), []);
  const takeUp = (tracker: string): void => {
    void booth.takeUp(tracker);
    setStep('sent');
    go('codes');
  };

  const props = { booth, view, place, go };
  const choseHere = view.step === 'choosing';
  if (step === 'confirmed') {
    const earlier = view.step !== 'confirmed' ? 'overtaken' : returning ? 'returning' : 'unexpected';
    return <Confirmed {...props} justCast={justCast} arrival={justCast ? 'cast' : earlier} />;
  }
  if (view.voting === 'not-open') return <NotOpenPage />;
  if (view.voting === 'closed') return <ClosedPage />;
  if (step === 'waiting') {
    if (place === 'codes-differ' && !choseHere) return <CodesDifferPage go={go} />;
    const events = { onTakeUp: takeUp, onVoted: onConfirmed };
    return <AnotherBallot booth={booth} contests={view.contests} choseHere={choseHere} {...events} />;
  }
  if (step === 'sent') return <Sent {...props} onConfirmed={onConfirmed} onAnotherBallot={onAnotherBallot} />;
  return <Choosing {...props} onSend={() => setStep('sent')} />;
}
