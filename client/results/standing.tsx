import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { useWording } from '../texts/results.ts';
import { Notice, useDates } from '../ui/index.ts';

/** Whether a result is provisional or final. */
export function PublicationNotice({ status: { publishedAt, manifest } }: { status: ElectionStatus }): ReactNode {
  const { t } = useWording();
  const date = useDates(manifest.timeZone);
  return (
    <Notice tone={publishedAt ? 'success' : 'info'}>
      <p>{publishedAt ? t('published', { time: date(publishedAt) }) : t('provisional')}</p>
    </Notice>
  );
}
