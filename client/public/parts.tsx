/** Small pieces that several pages use. */
import type { ReactNode } from 'react';
import type { ElectionSummary } from '@tabella/shared/api/status';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { Button, Notice } from '../ui/index.ts';
import { refusalOf } from './refusal-of.ts';
import { useWording } from './wording.ts';

const PHASE_TONES = {
  ceremony: 'neutral',
  stopped: 'error',
  ready: 'neutral',
  open: 'success',
  closed: 'warning',
  counting: 'warning',
  finished: 'info',
} as const;

export function Tags({
  election: { phase, sample },
}: {
  election: Pick<ElectionSummary, 'phase' | 'sample'>;
}): ReactNode {
  const { t } = useWording();
  return (
    <p className="tags">
      <span className={`tag tag-${PHASE_TONES[phase]}`}>{t(`phase.${phase}`)}</span>
      {sample && <span className="tag tag-warning">{t('sample')}</span>}
    </p>
  );
}

export function Hash({ value }: { value: string }): ReactNode {
  return (
    <code className="hash" translate="no">
      {inGroupsOfFour(value)}
    </code>
  );
}

export function Fact({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Waiting({ children }: { children?: ReactNode }): ReactNode {
  const { t } = useWording();
  return (
    <p role="status" className="muted">
      <span className="spinner" /> {children ?? t('loading')}
    </p>
  );
}

/** The verifier and the server give their reasons in English only. */
export function Reason({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="reason" lang="en">
      {children}
    </span>
  );
}

export function Trouble({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  const { t } = useWording();
  const { refused, message } = refusalOf(error);
  return (
    <Notice tone="warning" role="alert" title={t(refused === 'unavailable' ? 'trouble.connection' : 'trouble.other')}>
      <p>
        <Reason>{message}</Reason>
      </p>
      <Button variant="secondary" className="button-small" onClick={retry}>
        {t('retry')}
      </Button>
    </Notice>
  );
}

const SIGNS = { passed: '✓', failed: '✕', caution: '!', working: <span className="spinner" />, open: '' };
export type CheckState = keyof typeof SIGNS;

/** An item of an `ol.checks`. */
export function CheckItem(props: { state: CheckState; title: string; children?: ReactNode }): ReactNode {
  const { state, title, children } = props;
  const { t } = useWording();
  return (
    <li data-check={state}>
      <span className="check-sign" role="img" aria-label={t(`state.${state}`)}>
        {SIGNS[state]}
      </span>
      <div>
        {title}
        {children && <div className="small muted">{children}</div>}
      </div>
    </li>
  );
}
