import { Component, useEffect, useState, type ReactNode } from 'react';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, fetchTransport, type Transport } from '@tabella/shared/api/client';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { forCasting } from '@tabella/shared/format/schemes';
import { Id } from '@tabella/shared/schema';
import { address } from './address.ts';
import { Checking } from './audit/checking.tsx';
import { OnionVoting } from './audit/onion-voting.tsx';
import { forgetUnfinishedVotes, openBooth, type Booth } from './booth.ts';
import type { BoothView } from './booth.worker.ts';
import { failureOf, isFailure, type Failure } from './failure.ts';
import { InElection, useElection } from './frame.tsx';
import { VoteAgainPage } from './pages/lost-votes.tsx';
import { ClosedPage, FailurePage, NotOpenPage, UnfitPage, WaitingPage } from './pages/problems.tsx';
import { StartPage } from './pages/start.tsx';
import { wasAtTheEnd } from './places.ts';
import { Practice } from './practice.tsx';
import { SignedOnPage } from './second-factor/pages.tsx';
import { Voting } from './voting.tsx';

async function fetchStatus(): Promise<ElectionStatus | Failure> {
  if (!Id.safeParse(address.electionId).success)
    return { cause: 'not-found', detail: 'The address names no election.' };
  let connected = false;
  const transport: Transport = (request) =>
    fetchTransport()(request).then((answer) => {
      connected = true;
      return answer;
    });
  return createClient(transport)(BOARD_ROUTES.status, { election: address.electionId }).catch((error: unknown) =>
    failureOf(error, connected),
  );
}

interface Loaded {
  status: ElectionStatus;
  /** The practice ballot has none, so it could not send anything. */
  booth?: Booth;
}

/** All code is here before the voter types anything, so the server cannot choose it by who the voter is. */
async function load(): Promise<Loaded | Failure> {
  const [status, opened] = await Promise.all([fetchStatus(), address.practice ? {} : openBooth()]);
  if (isFailure(status)) return status;
  if (status.closedAt) forgetUnfinishedVotes(address.electionId);
  return isFailure(opened) ? opened : { status, ...opened };
}

let loading: Promise<Loaded | Failure> | undefined;

/** `returning`: the voter has come for the receipt, so a card that has voted is no surprise. */
function WithCard({ booth, view, returning }: { booth: Booth; view: BoothView; returning: boolean }): ReactNode {
  const { restorations = [] } = useElection();
  const [told, setTold] = useState(false);
  const mayVote = view.voting === 'open' && view.step !== 'confirmed' && view.step !== 'cast';
  if (restorations.length > 0 && mayVote && !told) return <VoteAgainPage onContinue={() => setTold(true)} />;
  switch (view.casting) {
    case 'return-codes':
      return <Voting booth={booth} view={view} returning={returning} />;
    case 'cast-or-audit':
      return <OnionVoting booth={booth} view={view} returning={returning} />;
  }
}

function Vote({ status, booth }: Required<Loaded>): ReactNode {
  const [reloadedAtTheEnd] = useState(wasAtTheEnd);
  const [view, setView] = useState<BoothView>();
  const [wantsReceipt, setWantsReceipt] = useState(false);
  if (address.checking && forCasting(status.manifest, { 'return-codes': false, 'cast-or-audit': true }))
    return <Checking booth={booth} />;
  // Once the card has vouched for the election, nothing but a restore is shown on the server's word alone.
  if (view)
    return (
      <InElection election={{ ...view, restorations: status.restorations }}>
        <WithCard booth={booth} view={view} returning={wantsReceipt || reloadedAtTheEnd} />
      </InElection>
    );
  if (['ceremony', 'stopped', 'ready'].includes(status.phase)) return <NotOpenPage />;
  if (status.phase !== 'open' && !wantsReceipt) return <ClosedPage onReceipt={() => setWantsReceipt(true)} />;
  return <StartPage booth={booth} closed={status.phase !== 'open'} onStarted={setView} />;
}

function Loader(): ReactNode {
  const [loaded, setLoaded] = useState<Loaded | Failure>();
  useEffect(() => void (loading ??= load()).then(setLoaded), []);
  if (!loaded) return <WaitingPage what="loading" />;
  if (isFailure(loaded)) return <FailurePage failure={loaded} during="loading" onRetry={() => location.reload()} />;
  const { status, booth } = loaded;
  return (
    <InElection election={status}>
      {booth ? <Vote status={status} booth={booth} /> : <Practice manifest={status.manifest} />}
    </InElection>
  );
}

class LastResort extends Component<{ children: ReactNode }, { failure?: Failure }> {
  override state: { failure?: Failure } = {};

  static getDerivedStateFromError(error: unknown): { failure: Failure } {
    return { failure: failureOf(error, true) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    return failure ? (
      <FailurePage failure={failure} during="loading" onRetry={() => location.reload()} />
    ) : (
      this.props.children
    );
  }
}

/** Without these a vote would fail half way, or be encrypted with no secret randomness. */
function browserIsFit(): boolean {
  const needed = [
    globalThis.Worker,
    globalThis.crypto?.getRandomValues,
    globalThis.AbortSignal?.timeout,
    [].toSorted,
    ''.isWellFormed,
  ];
  return needed.every((feature) => typeof feature === 'function');
}

export function App(): ReactNode {
  if (!isSecureContext && !address.practice) return <UnfitPage why="insecure" />;
  if (!browserIsFit()) return <UnfitPage why="browser" />;
  if (address.signedOn) return <SignedOnPage />;
  return (
    <LastResort>
      <Loader />
    </LastResort>
  );
}
