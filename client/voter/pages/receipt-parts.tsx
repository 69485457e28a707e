import type { ReactNode } from 'react';
import type { Receipt } from '@tabella/shared/board/receipt';
import { useT } from '../../texts/voter.ts';
import { Button, ElectionText, saveFile } from '../../ui/index.ts';
import { address } from '../address.ts';
import { Grouped } from '../codes.tsx';
import { useElection, useShowsFingerprint } from '../frame.tsx';

export function saveReceipt(receipt: Receipt): void {
  saveFile(`receipt-${receipt.election}.json`, `${JSON.stringify(receipt, null, 2)}\n`, 'application/json');
}

export function CastBanner({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="cast">
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <circle cx="24" cy="24" r="22" />
        <path d="M14 25l7 7 13-15" />
      </svg>
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

export function ReceiptDetails({ receipt }: { receipt: Receipt }): ReactNode {
  const t = useT();
  const [{ manifest }, showsFingerprint] = [useElection(), useShowsFingerprint()];
  return (
    <>
      <h2>{t('receipt.heading')}</h2>
      <p>{t('receipt.intro')}</p>
      <dl className="summary">
        <div>
          <dt>{t('receipt.election')}</dt>
          <dd>
            <ElectionText text={manifest.title} />
          </dd>
        </div>
        <div>
          <dt>{t('receipt.tracker')}</dt>
          <dd>
            <Grouped value={receipt.tracker} />
            <a className="to-board no-print" href={address.board(receipt.tracker)} target="_blank">
              {t('receipt.find')}
            </a>
          </dd>
        </div>
        {showsFingerprint && (
          <div>
            <dt>{t('frame.fingerprint')}</dt>
            <dd>
              <Grouped value={receipt.fingerprint} />
            </dd>
          </div>
        )}
      </dl>
      <div className="actions">
        <Button onClick={() => saveReceipt(receipt)}>{t('receipt.save')}</Button>
        <Button variant="secondary" onClick={() => print()}>
          {t('receipt.print')}
        </Button>
      </div>
    </>
  );
}
