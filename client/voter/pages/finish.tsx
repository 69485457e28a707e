import type { ReactNode } from 'react';
import type { Receipt } from '@tabella/shared/board/receipt';
import type { CastVote } from '@tabella/shared/casting/return-codes/voting-session';
import { useT } from '../../texts/voter.ts';
import { Button, Notice } from '../../ui/index.ts';
import { address } from '../address.ts';
import { ShownCode } from '../codes.tsx';
import { Frame, useEmailedCards } from '../frame.tsx';
import type { Go } from '../places.ts';
import { WrongGuardians } from './problems.tsx';
import { CastBanner, ReceiptDetails, saveReceipt } from './receipt-parts.tsx';

/**
 * How the voter came to a cast vote: by casting it here, by asking for its receipt, by meaning to vote, or by sending
 * choices when another tab or device had voted already.
 */
export type Arrival = 'cast' | 'returning' | 'unexpected' | 'overtaken';

const isSurprise = (arrival: Arrival): boolean => arrival === 'unexpected' || arrival === 'overtaken';

function Overtaken({ arrival }: { arrival: Arrival }): ReactNode {
  const t = useT();
  return (
    arrival === 'overtaken' && (
      <Notice tone="warning" title={t('finalisation.overtakenTitle')}>
        <p>{t('finalisation.overtaken')}</p>
      </Notice>
    )
  );
}

export function FinalisationPage({ vote, arrival, go }: { vote: CastVote; arrival: Arrival; go: Go }): ReactNode {
  const t = useT();
  const emailed = useEmailedCards();
  const title = t(isSurprise(arrival) ? 'finalisation.earlierTitle' : 'finalisation.title');
  return (
    <Frame title={title} view="finalisation" stage="finish">
      <h1>{title}</h1>
      <Overtaken arrival={arrival} />
      {isSurprise(arrival) && <p>{t('finalisation.earlier')}</p>}
      <p className="lead">{t(arrival === 'overtaken' ? 'finalisation.earlierIntro' : 'finalisation.intro')}</p>
      {emailed && <p>{t('emailed.finalisation')}</p>}
      <WrongGuardians guardians={vote.wrong} />
      <p className="finalisation">
        <span className="caption">{t('finalisation.label')}</span>{' '}
        <ShownCode className="finalisation-code" code={vote.finalisationCode} />
      </p>
      <h2>{t('codes.question', { count: 1 })}</h2>
      <div className="actions">
        <Button onClick={() => go('receipt')}>{t('codes.match', { count: 1 })}</Button>
        <Button variant="secondary" onClick={() => go('finalisation-differs')}>
          {t('codes.differ', { count: 1 })}
        </Button>
      </div>
    </Frame>
  );
}

export function FinalisationDiffersPage({ receipt, go }: { receipt: Receipt; go: Go }): ReactNode {
  const t = useT();
  return (
    <Frame title={t('finalisationDiffers.title')} view="finalisation-differs">
      <h1>{t('finalisationDiffers.title')}</h1>
      <Notice tone="error" title={t('finalisationDiffers.stop')}>
        <p>{t('finalisationDiffers.why')}</p>
      </Notice>
      <h2>{t('problem.next')}</h2>
      <ol className="steps">
        <li>{t('finalisationDiffers.keep')}</li>
        <li>{t('finalisationDiffers.other')}</li>
        <li>{t('finalisationDiffers.tell')}</li>
      </ol>
      <div className="actions">
        <Button onClick={() => saveReceipt(receipt)}>{t('receipt.save')}</Button>
        <Button variant="secondary" onClick={() => go('finalisation')}>
          {t('finalisationDiffers.back')}
        </Button>
      </div>
    </Frame>
  );
}

interface ReceiptProps {
  receipt: Receipt;
  /** Unless an earlier page has said it. */
  arrival?: Arrival;
  onBack?: () => void;
  children?: ReactNode;
}

export function ReceiptPage({ receipt, arrival = 'cast', onBack, children }: ReceiptProps): ReactNode {
  const t = useT();
  const [earlier, emailed] = [isSurprise(arrival), useEmailedCards()];
  const title = t(earlier ? 'finalisation.earlierTitle' : 'receipt.title');
  return (
    <Frame title={title} view="receipt" cover onBack={onBack}>
      <CastBanner title={title}>{t(earlier ? 'finalisation.earlier' : 'receipt.thanks')}</CastBanner>
      <Overtaken arrival={arrival} />
      <ReceiptDetails receipt={receipt} />
      {children}
      <Notice title={t('receipt.destroyTitle')}>
        {emailed && <p>{t('emailed.destroy')}</p>}
        <p>{t('receipt.destroy')}</p>
      </Notice>
      <p className="no-print">
        <a href={address.election}>{t('problem.toElection')}</a>
      </p>
    </Frame>
  );
}
