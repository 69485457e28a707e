import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Notice } from '../../ui/index.ts';
import { settingsPath } from '../paths.ts';
import { AfterRestore } from './after-restore.tsx';
import { useBackups } from './queries.ts';

/** For an administrator's first page. `atStake` says that there is an election worth backing up. */
export function BackupReminder({ atStake }: { atStake: boolean }): ReactNode {
  const { data } = useBackups();
  const title = data?.failure ? 'The last backup failed' : atStake && data?.schedule === null && 'Nothing is backed up';
  return (
    <>
      <AfterRestore />
      {title && (
        <Notice tone="warning" title={title}>
          <p>
            If this machine were lost, its elections could be too. <Link to={settingsPath('backups')}>See backups</Link>
          </p>
        </Notice>
      )}
    </>
  );
}
