/** What a voter is told after the whole service was restored from a backup. */
import type { ReactNode } from 'react';
import { useT, type Key } from '../../texts/voter.ts';
import { Button, Notice, useDates } from '../../ui/index.ts';
import { Frame, useElection } from '../frame.tsx';
import { LostCard } from '../lost-card.tsx';
import { startAfresh } from '../places.ts';

export function LostVotes({ advice }: { advice?: Key | undefined }): ReactNode {
  const t = useT();
  const { manifest, restorations = [] } = useElection();
  const format = useDates(manifest.timeZone);
  if (restorations.length === 0) return null;
  return (
    <Notice tone="warning" title={t('lostVotes.title')}>
      {restorations.map(({ backupAt, at }, index) => (
        <p key={index}>{t('lostVotes.between', { from: format(backupAt), to: format(at) })}</p>
      ))}
      {advice && <p>{t(advice)}</p>}
    </Notice>
  );
}

/** For a card without a vote. Nobody knows whether it had one, since the restore has lost that too. */
export function VoteAgainPage({ onContinue }: { onContinue: () => void }): ReactNode {
  const t = useT();
  return (
    <Frame title={t('lostVotes.againTitle')} view="vote-again" uncast>
      <h1>{t('lostVotes.againTitle')}</h1>
      <p className="lead">{t('lostVotes.again')}</p>
      <LostVotes />
      <p>{t('lostVotes.newCard')}</p>
      <div className="actions">
        <Button onClick={onContinue}>{t('lostVotes.vote')}</Button>
      </div>
      <LostCard />
    </Frame>
  );
}

export function NoRecordPage(): ReactNode {
  const t = useT();
  return (
    <Frame title={t('lostVotes.noRecordTitle')} view="no-record">
      <h1>{t('lostVotes.noRecordTitle')}</h1>
      <p className="lead">{t('lostVotes.noRecord')}</p>
      <div className="actions">
        <Button onClick={startAfresh}>{t('lostVotes.restart')}</Button>
      </div>
    </Frame>
  );
}
