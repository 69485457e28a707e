/** From the first contest to the receipt, and round again, in an election with voting by link. */
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { CastBallot, LinkView } from '@tabella/shared/casting/link/link-session';
import type { Choice } from '@tabella/shared/contests/contest';
import { useAnswer } from '../answer.ts';
import { Ballot } from '../ballot.tsx';
import { inBackground, type Booth } from '../booth.ts';
import { isFailure, type Failure } from '../failure.ts';
import { InElection, useElection } from '../frame.tsx';
import { ClosedPage, FailurePage, NotOpenPage, WaitingPage } from '../pages/problems.tsx';
import { ballotPlaces, usePlace } from '../places.ts';
import { useForgottenOnLeaving } from './leaving.ts';
import { Consequence, EarlierLinkPage, Introduction, UnsentPage, VotedPage, type Arrival } from './pages.tsx';

interface Props {
  booth: Booth;
  view: LinkView;
}

/** Where the session stands, and how it came there. */
interface Situation {
  readonly view: LinkView;
  readonly arrival?: Arrival;
  readonly justCast?: CastBallot;
}

function Choosing({
  booth,
  view,
  onSend,
  onKeepEarlier,
}: Props & Record<'onSend' | 'onKeepEarlier', () => void>): ReactNode {
  const [choices, setChoices] = useState(view.choices);
  const [place, go] = usePlace(ballotPlaces(view.contests.length), view.place);
  useEffect(() => {
    inBackground(booth.remember(place));
    // The ballot is made while the review is read. A fault shows when the voter sends.
    if (place === 'review') void booth.prepare();
  }, [booth, place]);
  const choose = (contestId: string, choice: Choice): void => {
    setChoices({ ...choices, [contestId]: choice });
    inBackground(booth.choose(contestId, choice));
  };
  return (
    <Ballot
      {...{ choices, place, go, onSend }}
      contests={view.contests}
      weight={view.weight}
      onChoose={choose}
      introduction={<Introduction onKeepEarlier={onKeepEarlier} />}
      consequence={<Consequence view={view} />}
    />
  );
}

const ARRIVALS: Partial<Record<Failure['cause'], Arrival>> = { 'already-voted': 'overtaken', closed: 'late' };

function Sending({ booth, onSettled }: { booth: Booth; onSettled: (situation: Situation) => void }): ReactNode {
  const send = useCallback(async () => {
    // Asked together, so that the answers come together.
    const [outcome, view] = await Promise.all([booth.castByLink(), booth.linkView()]);
    const arrival = isFailure(outcome) ? ARRIVALS[outcome.cause] : 'cast';
    if (!arrival) return outcome;
    if (!isFailure(view)) onSettled({ view, arrival, ...(!isFailure(outcome) && { justCast: outcome }) });
    return view;
  }, [booth, onSettled]);
  const [answer, retry] = useAnswer<unknown>(send);
  if (isFailure(answer)) return <FailurePage failure={answer} during="confirming" onRetry={retry} />;
  return <WaitingPage what="confirming" />;
}

interface VotedProps extends Situation {
  booth: Booth;
  onVoteAgain: () => void;
}

function Voted({ booth, view, arrival = 'returning', justCast, onVoteAgain }: VotedProps): ReactNode {
  usePlace(['receipt'], 'receipt');
  const [answer, retry] = useAnswer<CastBallot>(
    useCallback(async () => justCast ?? booth.lastBallot(), [booth, justCast]),
  );
  const ballot = justCast ?? answer;
  if (ballot === undefined) return <WaitingPage what="finishing" />;
  if (isFailure(ballot)) return <FailurePage failure={ballot} during="finishing" onRetry={retry} />;
  if (ballot.otherCard) return <EarlierLinkPage card={ballot.otherCard} {...{ view, onVoteAgain }} />;
  return <VotedPage {...{ view, ballot, arrival, onVoteAgain }} />;
}

export function LinkVoting({ booth, view: first }: Props): ReactNode {
  const election = useElection();
  const [{ sending, ...situation }, setSituation] = useState<Situation & { sending?: true }>({
    view: first,
    arrival: first.setback,
  });
  const [failure, setFailure] = useState<Failure>();
  const { view } = situation;
  useForgottenOnLeaving();
  const follow = (change: Promise<LinkView | Failure>): void =>
    void change.then((next) => (isFailure(next) ? setFailure(next) : setSituation({ view: next })));
  const send = (): void => setSituation({ view, sending: true });
  const chooseAgain = (): void => follow(booth.voteAgain());

  function page(): ReactNode {
    if (failure) return <FailurePage failure={failure} during="starting" onRetry={() => setFailure(undefined)} />;
    if (sending) return <Sending booth={booth} onSettled={setSituation} />;
    if (view.step === 'cast') return <Voted booth={booth} {...situation} onVoteAgain={chooseAgain} />;
    if (view.voting === 'not-open') return <NotOpenPage />;
    if (view.voting === 'closed') return <ClosedPage />;
    if (view.step === 'sent') return <UnsentPage onSend={send} onChoose={chooseAgain} />;
    return <Choosing booth={booth} view={view} onSend={send} onKeepEarlier={() => follow(booth.keepEarlierVote())} />;
  }
  return (
    <InElection election={{ ...election, closesAt: view.closesAt, hasEarlierVote: view.tracker !== null }}>
      {page()}
    </InElection>
  );
}
