import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCode } from '@tabella/shared/election/typed-codes';
import { Button, Choice, Notice } from '../../ui/index.ts';
import { useElection } from '../election-frame.tsx';
import { Trouble, Waiting } from '../parts.tsx';
import { useHand } from '../sample-hand.ts';
import { useWording } from '../wording.ts';
import { SampleCard } from './sample-card.tsx';

function HeldCards({ fingerprint }: { fingerprint: string }): ReactNode {
  const { t } = useWording();
  const {
    status: { phase, id: election },
    manifest,
  } = useElection();
  const open = phase === 'open';
  const { hand, error, dealing, dealAgain, change } = useHand(election, fingerprint, open);
  const card = hand?.cards.find(({ id }) => id === hand.shown);
  const markOpened = (): void => hand && card && change({ ...hand, opened: [...new Set([...hand.opened, card.id])] });
  const action = open && card && (
    <a
      className="button"
      href={`/vote/${election}#code=${card.startCode}`}
      target="_blank"
      rel="noopener"
      onClick={markOpened}
      onAuxClick={markOpened}
    >
      {t('samples.vote')}{' '}
      <span role="img" aria-label={t('samples.newTab')}>
        ↗
      </span>
    </a>
  );
  return (
    <div className="with-side">
      <div>
        <h2>{t('samples.title')}</h2>
        <p>{t('samples.lead')}</p>
        {!open && (
          <Notice title={t(`phase.${phase}`)}>
            <p>{t('samples.notOpen')}</p>
          </Notice>
        )}
        {error && <Trouble error={error} retry={dealAgain} />}
        {open && hand?.exhausted && (
          <Notice role="status">
            <p>{t('samples.none')}</p>
          </Notice>
        )}
        {card ? (
          <SampleCard key={card.id} card={card} election={manifest} fingerprint={fingerprint} action={action} />
        ) : (
          dealing && <Waiting />
        )}
      </div>
      {hand && (
        <div className="side">
          <h2>{t('samples.hand')}</h2>
          <fieldset>
            <legend className="small muted">{t('samples.once')}</legend>
            {hand.cards.map(({ id, startCode }, index) => (
              <Choice
                key={id}
                type="radio"
                name="card"
                checked={id === hand.shown}
                onChange={() => change({ ...hand, shown: id })}
              >
                {t('samples.number', { number: index + 1 })}{' '}
                {hand.opened.includes(id) && <span className="tag">{t('samples.opened')}</span>}
                <code className="caption small">{formatCode(startCode).slice(0, 11)}…</code>
              </Choice>
            ))}
          </fieldset>
          {open && (
            <p>
              <Button variant="secondary" busy={dealing} onClick={dealAgain}>
                {t('samples.more')}
              </Button>
            </p>
          )}
          <h3>{t('samples.after')}</h3>
          <p>
            {t('samples.afterText')} <Link to="../board">{t('action.find')}</Link>
          </p>
        </div>
      )}
    </div>
  );
}

export function Samples(): ReactNode {
  const { t } = useWording();
  const { manifest, fingerprint, status } = useElection();
  if (!manifest.sample)
    return (
      <Notice title={t('samples.real')}>
        <p>{t('samples.realText')}</p>
      </Notice>
    );
  if (!fingerprint)
    return (
      <Notice title={t(`phase.${status.phase}`)}>
        <p>{t('samples.notOpen')}</p>
      </Notice>
    );
  return <HeldCards fingerprint={fingerprint} />;
}
