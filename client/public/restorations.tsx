import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { restoredTooLate } from '@tabella/shared/board/restorations';
import { Notice, useDates } from '../ui/index.ts';
import { useWording } from './wording.ts';

function adviceOn({ restorations, closesAt, closedAt }: ElectionStatus) {
  if (closedAt)
    return restoredTooLate({ restorations, closesAt: closedAt }) ? 'remark.restored-too-late' : 'restored.closed';
  const waits = restoredTooLate({ restorations, closesAt }) && Date.now() >= Date.parse(closesAt);
  return waits ? 'restored.undecided' : 'restored.again';
}

/** Who must vote again after every party was set back to a backup. */
export function Restorations({ status }: { status: ElectionStatus }): ReactNode {
  const { t } = useWording();
  const date = useDates(status.manifest.timeZone);
  if (status.restorations.length === 0) return null;
  const advice = adviceOn(status);
  return (
    <Notice tone="warning" title={t(advice === 'restored.again' ? 'restored.title' : 'restored.past')}>
      {status.restorations.map(({ backupAt, at }, index) => (
        <p key={index}>{t('restored.lost', { backupAt: date(backupAt), at: date(at) })}</p>
      ))}
      <p>{t(advice)}</p>
    </Notice>
  );
}
