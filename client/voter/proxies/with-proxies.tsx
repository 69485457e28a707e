/** Voting by link where there can be proxies. The registrar says whose card this is, and which others it leads to. */
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { LinkView } from '@tabella/shared/casting/link/link-session';
import type { ProxyOverview } from '@tabella/shared/election/proxy-messages';
import { Button } from '../../ui/index.ts';
import type { Booth } from '../booth.ts';
import { isFailure, type Failure } from '../failure.ts';
import { useForgottenOnLeaving } from '../link/leaving.ts';
import { LinkVoting } from '../link/link-voting.tsx';
import { FailurePage, WaitingPage } from '../pages/problems.tsx';
import { ProxySlots } from '../proxy-slots.tsx';
import { BallotList, NextBallot, WhoseBanner, type OneBallot } from './ballots.tsx';
import { Naming, OwnCodePage } from './naming.tsx';
import { useProxyT } from './parts.tsx';

type OwnOverview = Extract<ProxyOverview, { is: 'own' }>;

type Screen =
  | { readonly is: 'waiting' | 'naming' | 'code' }
  | { readonly is: 'failed'; readonly failure: Failure; retry(): void }
  | { readonly is: 'list'; readonly changed: boolean }
  /** `index` 0 is the ballot that the voter came with. */
  | { readonly is: 'ballot'; readonly index: number; readonly view: LinkView };

const ballotsIn = ({ hasVoted, principals }: OwnOverview): OneBallot[] => [{ hasVoted }, ...principals];

function withCast(overview: OwnOverview, index: number): OwnOverview {
  if (index === 0) return { ...overview, hasVoted: true, mayName: false };
  return {
    ...overview,
    principals: overview.principals.map((each, at) => (at === index - 1 ? { ...each, hasVoted: true } : each)),
  };
}

/** Which screen shows, and the ways from one ballot to another. */
function useBallots(booth: Booth, first: LinkView) {
  const [overview, setOverview] = useState<ProxyOverview>();
  const [screen, setScreen] = useState<Screen>({ is: 'waiting' });

  async function list(why: 'arrived' | 'asked' | 'changed'): Promise<void> {
    setScreen({ is: 'waiting' });
    const answer = await booth.proxyOverview();
    if (isFailure(answer)) return setScreen({ is: 'failed', failure: answer, retry: () => void list(why) });
    setOverview(answer);
    const isOnlyBallot = why === 'arrived' && (answer.is === 'held' || answer.principals.length === 0);
    setScreen(isOnlyBallot ? { is: 'ballot', index: 0, view: first } : { is: 'list', changed: why === 'changed' });
  }

  async function open(index: number): Promise<void> {
    setScreen({ is: 'waiting' });
    const view = await booth.openBallot(overview?.is === 'own' ? overview.principals[index - 1]?.startCode : undefined);
    if (!isFailure(view)) return view.casting === 'link' ? setScreen({ is: 'ballot', index, view }) : undefined;
    if (index > 0 && view.cause === 'revoked-card') return list('changed');
    setScreen({ is: 'failed', failure: view, retry: () => void open(index) });
  }

  const arrive = useEffectEvent(() => list('arrived'));
  useEffect(() => void arrive(), []);
  return { overview, setOverview, screen, setScreen, list, open };
}

export function WithProxies({ booth, view: first }: { booth: Booth; view: LinkView }): ReactNode {
  const t = useProxyT();
  const { overview, setOverview, screen, setScreen, list, open } = useBallots(booth, first);
  useForgottenOnLeaving();

  if (screen.is === 'failed') return <FailurePage failure={screen.failure} during="starting" onRetry={screen.retry} />;
  if (screen.is === 'waiting' || !overview) return <WaitingPage what="loading" />;
  if (overview.is === 'held')
    return (
      <ProxySlots
        value={{
          banner: <WhoseBanner name={overview.principal} />,
          afterVoting: <p className="no-print">{t('next.alone')}</p>,
        }}
      >
        <LinkVoting booth={booth} view={first} />
      </ProxySlots>
    );

  const [ballots, onOpen, onList] = [
    ballotsIn(overview),
    (index: number) => void open(index),
    () => void list('asked'),
  ];
  const offers = (mayName: boolean): ReactNode =>
    (mayName || overview.code) && (
      <p className="proxy-offers no-print">
        {mayName && (
          <Button variant="link" onClick={() => setScreen({ is: 'naming' })}>
            {t('name.title')}
          </Button>
        )}
        {overview.code && (
          <Button variant="link" onClick={() => setScreen({ is: 'code' })}>
            {t('code.title')}
          </Button>
        )}
      </p>
    );

  switch (screen.is) {
    case 'naming':
      return <Naming booth={booth} onBack={() => onOpen(0)} />;
    case 'code':
      return (
        <OwnCodePage
          code={overview.code ?? ''}
          onBack={ballots.length > 1 ? onList : () => onOpen(0)}
          onList={onList}
        />
      );
    case 'list':
      return (
        <BallotList ballots={ballots} onOpen={onOpen} changed={screen.changed}>
          {offers(overview.mayName)}
        </BallotList>
      );
    case 'ballot': {
      const { index, view } = screen;
      const slots =
        ballots.length === 1
          ? { beforeVoting: offers(overview.mayName), afterVoting: offers(false) }
          : {
              banner: (
                <WhoseBanner name={ballots[index]?.name} among={{ number: index + 1, total: ballots.length, onList }} />
              ),
              afterVoting: (
                <NextBallot
                  {...{ ballots, onOpen }}
                  current={index}
                  onCast={() => setOverview(withCast(overview, index))}
                />
              ),
            };
      return (
        <ProxySlots value={slots}>
          <LinkVoting booth={booth} view={view} />
        </ProxySlots>
      );
    }
  }
}
