/** A proxy's ballots: the list of them all, whose is open, and the way to the next. */
import { useEffect, useEffectEvent, useId, type ReactNode } from 'react';
import type { HeldBallot } from '@tabella/shared/election/proxy-messages';
import { useT } from '../../texts/voter.ts';
import { Button, ElectionText, Notice, useDates } from '../../ui/index.ts';
import { Frame, useElection } from '../frame.tsx';
import { isolated, useProxyT } from './parts.tsx';

/** The voter's own has no name, and needs no start code. */
export type OneBallot = Partial<HeldBallot> & Pick<HeldBallot, 'hasVoted'>;

const canOpen = ({ name, startCode }: OneBallot): boolean => name === undefined || startCode !== undefined;

function Whose({ name }: Pick<OneBallot, 'name'>): ReactNode {
  const t = useProxyT();
  return name === undefined ? t('banner.own') : t('banner.held', isolated(name));
}

interface BannerProps extends Pick<OneBallot, 'name'> {
  among?: { number: number; total: number; onList: () => void };
}

export function WhoseBanner({ name, among }: BannerProps): ReactNode {
  const t = useProxyT();
  return (
    <div className={`banner whose ${name === undefined ? '' : 'whose-held'}`}>
      <p className="container">
        <strong>
          <Whose name={name} />
        </strong>
        {among && (
          <span className="no-print">
            {t('banner.position', { number: among.number, total: among.total })} ·{' '}
            <Button variant="link" onClick={among.onList}>
              {t('banner.all')}
            </Button>
          </span>
        )}
      </p>
    </div>
  );
}

interface Props {
  ballots: readonly OneBallot[];
  onOpen: (index: number) => void;
}

/** On the page of a ballot that is cast. */
export function NextBallot({
  ballots,
  onOpen,
  current,
  onCast,
}: Props & { current: number; onCast: () => void }): ReactNode {
  const t = useProxyT();
  const noteCast = useEffectEvent(onCast);
  useEffect(() => noteCast(), []);
  const left = ballots.filter(({ hasVoted }, index) => !hasVoted && index !== current);
  const next = left.find(canOpen);
  return (
    <div className="no-print">
      {left.length === 0 ? (
        <Notice tone="success" title={t('next.done')} />
      ) : (
        <Notice tone="warning" title={t('next.left', { count: left.length })}>
          <p>
            {next ? (
              <Button onClick={() => onOpen(ballots.indexOf(next))}>
                {next.name === undefined ? t('next.own') : t('next.held', isolated(next.name))}
              </Button>
            ) : (
              t('list.unavailable')
            )}
          </p>
        </Notice>
      )}
    </div>
  );
}

function Row({ ballot, isNext, onOpen }: { ballot: OneBallot; isNext: boolean; onOpen: () => void }): ReactNode {
  const [t, id] = [useProxyT(), useId()];
  return (
    <li>
      <div>
        <strong id={id}>
          <Whose name={ballot.name} />
        </strong>
        <span className={`tag tag-${ballot.hasVoted ? 'success' : 'warning'}`}>
          {t(ballot.hasVoted ? 'list.cast' : 'list.uncast')}
        </span>
      </div>
      {canOpen(ballot) ? (
        <Button
          id={`${id}-go`}
          aria-labelledby={`${id}-go ${id}`}
          variant={isNext ? 'primary' : 'secondary'}
          onClick={onOpen}
        >
          {t(ballot.hasVoted ? 'list.open' : 'list.vote')}
        </Button>
      ) : (
        <p className="muted">{t('list.unavailable')}</p>
      )}
    </li>
  );
}

export function BallotList({
  ballots,
  onOpen,
  changed,
  children,
}: Props & { changed: boolean; children: ReactNode }): ReactNode {
  const [t, common] = [useProxyT(), useT()];
  const { manifest, closesAt } = useElection();
  const date = useDates(manifest.timeZone)(closesAt);
  const next = ballots.findIndex((ballot) => !ballot.hasVoted && canOpen(ballot));
  return (
    <Frame title={t('list.title')} view="ballots">
      <ElectionText as="p" className="caption" text={manifest.title} />
      <h1>{t('list.title')}</h1>
      {changed && <Notice tone="warning" title={t('list.changed')} />}
      <p className="lead">{t(ballots.length > 1 ? 'list.lead' : 'list.none')}</p>
      <ul className="ballot-list">
        {ballots.map((ballot, index) => (
          <Row key={index} ballot={ballot} isNext={index === next} onOpen={() => onOpen(index)} />
        ))}
      </ul>
      <p className="muted">{common('start.closes', { date })}</p>
      {children}
    </Frame>
  );
}
