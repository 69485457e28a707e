/** From the first contest to the receipt, for a voter whose card is open in the booth. */
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { Choice } from '@tabella/shared/contests/contest';
import type { CastVote, ReturnCodes, VoterView } from '@tabella/shared/voting/voting-session';
import { useAnswer } from './answer.ts';
import { Ballot } from './ballot.tsx';
import { inBackground, type Booth } from './booth.ts';
import { isFailure, type Failure } from './failure.ts';
import { ConfirmPage } from './pages/confirm.tsx';
import { FinalisationDiffersPage, FinalisationPage, ReceiptPage } from './pages/finish.tsx';
import { ClosedPage, ElsewherePage, FailurePage, NotOpenPage, WaitingPage } from './pages/problems.tsx';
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
  return <Ballot contests={view.contests} choices={choices} place={place} go={go} onChoose={choose} onSend={onSend} />;
}

function Sent({
  booth,
  view,
  place,
  go,
  onConfirmed,
}: StepProps & { onConfirmed: (vote?: CastVote) => void }): ReactNode {
  const [answer, retry] = useAnswer<ReturnCodes>(useCallback(() => booth.send(), [booth]));
  const [ticked, setTicked] = useState<ReadonlySet<number>>(new Set());
  const [confirming, setConfirming] = useState<{ code: string; failure?: Failure }>();
  const votedAlready = isFailure(answer) && answer.cause === 'already-voted';
  useEffect(() => {
    if (votedAlready) onConfirmed();
  }, [votedAlready, onConfirmed]);
  useEffect(() => inBackground(booth.remember(place)), [booth, place]);

  /** False for a code that is not this card's, which never leaves the device. */
  const confirm = async (code: string): Promise<boolean> => {
    const vote = await booth.confirm(code);
    if (!isFailure(vote)) onConfirmed(vote);
    else if (vote.cause === 'already-voted') onConfirmed();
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
  if (answer === undefined || votedAlready) return <WaitingPage what="sending" />;
  if (isFailure(answer)) return <FailurePage failure={answer} during="sending" onRetry={retry} />;
  if (place === 'confirm') return <ConfirmPage onConfirm={confirm} go={go} />;
  if (place === 'codes-differ') return <CodesDifferPage go={go} />;
  return <ReturnCodesPage contests={view.contests} answer={answer} ticked={ticked} onTick={setTicked} go={go} />;
}

function Confirmed({ booth, place, go, justCast }: StepProps & { justCast: CastVote | undefined }): ReactNode {
  const [answer, retry] = useAnswer<CastVote>(useCallback(async () => justCast ?? booth.finish(), [booth, justCast]));
  const vote = justCast ?? answer;
  if (vote === undefined) return <WaitingPage what="finishing" />;
  if (isFailure(vote)) return <FailurePage failure={vote} during="finishing" onRetry={retry} />;
  if (place === 'receipt') return <ReceiptPage receipt={vote.receipt} onBack={() => go('finalisation')} />;
  if (place === 'finalisation-differs') return <FinalisationDiffersPage receipt={vote.receipt} go={go} />;
  return <FinalisationPage vote={vote} earlier={!justCast} go={go} />;
}

export function Voting({ booth, view }: { booth: Booth; view: VoterView }): ReactNode {
  const [step, setStep] = useState(view.step);
  const [justCast, setJustCast] = useState<CastVote>();
  const places =
    step === 'confirmed' ? AFTER_CONFIRMING : step === 'sent' ? AFTER_SENDING : ballotPlaces(view.contests.length);
  // The device keeps nothing for a card that has voted, so then only the history knows the place.
  const [place, go] = usePlace(places, view.step === 'confirmed' ? placeInHistory() : view.place);
  const onConfirmed = useCallback((vote?: CastVote) => {
    setJustCast(vote);
    setStep('confirmed');
  }, []);

  const props = { booth, view, place, go };
  if (step === 'confirmed') return <Confirmed {...props} justCast={justCast} />;
  if (view.voting === 'not-open') return <NotOpenPage />;
  if (view.voting === 'closed') return <ClosedPage />;
  if (step === 'sent-elsewhere') return <ElsewherePage />;
  if (step === 'sent') return <Sent {...props} onConfirmed={onConfirmed} />;
  return <Choosing {...props} onSend={() => setStep('sent')} />;
}
