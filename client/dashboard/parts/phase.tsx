import type { ReactNode } from 'react';
import type { Phase } from '@tabella/shared/board/state';

const PHASE_TAGS: Record<Phase, [text: string, tone: string]> = {
  ceremony: ['Making keys', 'info'],
  stopped: ['Stopped', 'error'],
  ready: ['Not open yet', 'warning'],
  open: ['Voting is open', 'success'],
  closed: ['Voting has closed', 'info'],
  counting: ['Counting', 'info'],
  finished: ['Counted', 'neutral'],
};

export function PhaseTags({
  phase,
  sample,
  rehearsal,
}: {
  phase: Phase;
  sample: boolean;
  rehearsal?: boolean;
}): ReactNode {
  const [text, tone] = PHASE_TAGS[phase];
  return (
    <span className="tags">
      <span className={`tag tag-${tone}`}>{text}</span>{' '}
      {sample && <span className="tag tag-neutral">{rehearsal ? 'Rehearsal' : 'Sample'}</span>}
    </span>
  );
}
