/** The voting device's pages between the review and the receipt. */
import type { ReactNode } from 'react';
import { useAuditT, useT } from '../../texts/voter.ts';
import { Button, Field, Notice } from '../../ui/index.ts';
import { address } from '../address.ts';
import { Grouped } from '../codes.tsx';
import { Emphasised, Frame } from '../frame.tsx';
import type { Go } from '../places.ts';
import { MAX_QR_BYTES, QrCode } from '../qr-code.tsx';
import { linkTo } from './links.ts';

const CHECKING_PAGE = location.origin + address.checkingPage;

function TrackerCode({ tracker }: { tracker: string }): ReactNode {
  return <QrCode text={linkTo(CHECKING_PAGE, { tracker })} label={useAuditT()('tracker.qr')} />;
}

interface TrackerProps {
  tracker: string;
  go: Go;
  onCast: () => void;
  onAudit: () => void;
}

/** The device must show the tracker before it learns the decision, or it could cheat only when it is not audited. */
export function TrackerPage({ tracker, go, onCast, onAudit }: TrackerProps): ReactNode {
  const [t, common] = [useAuditT(), useT()];
  return (
    <Frame title={t('tracker.title')} view={`tracker ${tracker}`} stage="compare" uncast onBack={() => go('review')}>
      <h1>{t('tracker.title')}</h1>
      <p className="lead">{t('tracker.intro')}</p>
      <div className="scannable inset">
        <div>
          <p className="shown-tracker">
            <span className="caption">{common('receipt.tracker')}</span> <Grouped value={tracker} />
          </p>
          <p>
            <Emphasised text={t('tracker.note')} />
          </p>
        </div>
        <TrackerCode tracker={tracker} />
      </div>
      <div className="decision">
        <section>
          <h2>{t('tracker.castTitle')}</h2>
          <p>{t('tracker.castText')}</p>
          <Button onClick={onCast}>{common('confirmation.submit')}</Button>
        </section>
        <section>
          <h2>{t('tracker.auditTitle')}</h2>
          <p>{t('tracker.auditText')}</p>
          <Button variant="secondary" onClick={onAudit}>
            {t('tracker.audit')}
          </Button>
        </section>
      </div>
    </Frame>
  );
}

/** It does not repeat the tracker: only the one that the voter took down earlier is worth comparing. */
export function AuditPage({ code, go, onAgain }: { code: string; go: Go; onAgain: () => void }): ReactNode {
  const t = useAuditT();
  const link = linkTo(CHECKING_PAGE, { audit: code });
  const fits = link.length <= MAX_QR_BYTES;
  return (
    <Frame title={t('audit.title')} view="audit" stage="compare" uncast>
      <h1>{t('audit.title')}</h1>
      <p className="lead">{t('audit.intro')}</p>
      <Notice tone="warning" title={t('audit.secretTitle')}>
        <p>{t('audit.secret')}</p>
      </Notice>
      <div className="audit-code">{fits && <QrCode text={link} label={t('audit.qr')} />}</div>
      <details open={!fits}>
        <summary>{t('audit.noCamera')}</summary>
        <Field
          label={t('audit.link')}
          hint={t('audit.linkHint')}
          value={link}
          readOnly
          dir="ltr"
          autoComplete="off"
          onFocus={(event) => event.target.select()}
        />
      </details>
      <h2>{t('audit.compareTitle')}</h2>
      <ol className="steps">
        <li>{t('audit.tracker')}</li>
        <li>{t('audit.choices')}</li>
        <li>{t('audit.card')}</li>
      </ol>
      <p>{t('audit.wrong')}</p>
      <div className="actions">
        <Button onClick={onAgain}>{t('audit.again')}</Button>
        <Button variant="secondary" onClick={() => go('review')}>
          {t('audit.change')}
        </Button>
      </div>
    </Frame>
  );
}

export function SpentPage({ onReview }: { onReview: () => void }): ReactNode {
  const [t, common] = [useAuditT(), useT()];
  return (
    <Frame title={t('spent.title')} view="spent">
      <h1>{t('spent.title')}</h1>
      <p className="lead">{t('spent.text')}</p>
      <div className="actions">
        <Button onClick={onReview}>{common('contest.toReview')}</Button>
      </div>
    </Frame>
  );
}

/** For the receipt. */
export function LookUpAdvice({ tracker }: { tracker: string }): ReactNode {
  const t = useAuditT();
  return (
    <section className="scannable inset no-print">
      <div>
        <h2>{t('lookUp.title')}</h2>
        <p>{t('lookUp.text')}</p>
        <p className="small" translate="no">
          {CHECKING_PAGE}
        </p>
      </div>
      <TrackerCode tracker={tracker} />
    </section>
  );
}
