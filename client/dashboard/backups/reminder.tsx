import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Backups } from '@tabella/shared/api/backups';
import { Notice } from '../../ui/index.ts';
import { settingsPath } from '../paths.ts';
import { AfterRestore } from './after-restore.tsx';
import { useBackups } from './queries.ts';

function worryOf({ failure, key, kept }: Backups, atStake: boolean): string | undefined {
  if (failure) return 'The last backup failed';
  if (!atStake) return undefined;
  if (key.unseen) return 'Nobody has the backup key yet';
  if (kept[0]?.absent.some(({ asOf }) => asOf === null)) return 'The newest backup lacks a party';
  return key.drilledAt ? undefined : 'Check that someone has the backup key';
}

/** For an administrator's first page. `atStake` says that there is an election worth backing up. */
export function BackupReminder({ atStake }: { atStake: boolean }): ReactNode {
  const { data } = useBackups();
  const title = data && worryOf(data, atStake);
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
