import { useState, type ReactNode } from 'react';
import { useLinkT, useT } from '../../texts/voter.ts';
import { ElectionText, Notice, useDates, useElectionText } from '../../ui/index.ts';
import { address } from '../address.ts';
import type { Booth } from '../booth.ts';
import { CodeForm, type Objection } from '../codes.tsx';
import { Frame, useElection } from '../frame.tsx';
import { codeIn } from '../link-code.ts';
import { LostCard } from '../lost-card.tsx';
import { placeInHistory, wasAtTheEnd } from '../places.ts';

export interface WayInProps {
  booth: Booth;
  /** Then the code only leads to a receipt. */
  closed: boolean;
  /** The voter did come with a link, but it opens no card. */
  damaged: boolean;
  /** Goes on as if a link had carried this code. */
  onCode: (startCode: string) => void;
  /** The same, but what is wrong with the code comes back, to be shown at the field. */
  onTyped: (startCode: string) => Promise<Objection | undefined>;
}

export function StartCodePage({ closed, damaged, onTyped }: WayInProps): ReactNode {
  const [t, common, say] = [useLinkT(), useT(), useElectionText()];
  const { manifest, closesAt } = useElection();
  const date = useDates(manifest.timeZone)(closesAt);
  const [code, setCode] = useState('');
  const news = damaged ? 'damaged' : wasAtTheEnd() ? 'finished' : placeInHistory() ? 'back' : undefined;
  return (
    <Frame title={say(manifest.title)} view="start" cover>
      <CodeForm kind="start" value={code} onChange={(text) => setCode(codeIn(text) ?? text)} onSubmit={onTyped}>
        <ElectionText as="h1" text={manifest.title} />
        <p className="muted">{closed ? common('start.closed') : common('start.closes', { date })}</p>
        {news ? (
          <Notice tone={damaged ? 'warning' : 'info'} title={t(`entrance.${news}Title`)}>
            <p>{t(`entrance.${news}`)}</p>
          </Notice>
        ) : (
          !closed && manifest.delivery === 'email' && <p className="lead">{t('entrance.email')}</p>
        )}
        <p>{t('entrance.letter')}</p>
      </CodeForm>
      {!closed && (
        <>
          <LostCard />
          <p>
            <a href={address.practiceBallot}>{common('start.practice')}</a>
          </p>
        </>
      )}
    </Frame>
  );
}
