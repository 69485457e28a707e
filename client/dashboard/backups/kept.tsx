import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { BACKUP_ROUTES, type Backups } from '@tabella/shared/api/backups';
import { pathOf } from '@tabella/shared/api/route';
import { Button, Notice, useDates } from '../../ui/index.ts';
import { call } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';
import { listed, number } from '../parts/words.ts';
import { KeyField, typedKey } from './new-key.tsx';
import { changing } from './queries.ts';

const megabytes = (bytes: number): string => `${number(Math.ceil(bytes / 100_000) / 10)} MB`;

export function Kept({ backups: { kept, running, failure } }: { backups: Backups }): ReactNode {
  const date = useDates();
  const [drilled, setDrilled] = useState<string[]>();
  const begin = useMutation({ mutationFn: () => changing(call(BACKUP_ROUTES.begin, {}, {})) });
  const [newest] = kept;
  async function drill(form: FormData): Promise<void> {
    setDrilled(undefined);
    setDrilled((await call(BACKUP_ROUTES.drill, { backup: 'latest' }, { backupKey: typedKey(form) })).parties);
  }
  return (
    <section>
      <h2>On this server</h2>
      <p>These are lost if the server is. Download the newest before voting opens, and every day while it is open.</p>
      <Failure title="The backup did not begin" error={begin.error} />
      {failure && (
        <Notice tone="error" role="alert" title="The last backup failed">
          <p>{failure}</p>
        </Notice>
      )}
      {drilled && (
        <Notice tone="success" role="status" title="The drill has passed">
          <p>Your key opens the newest backup. It is whole, and holds the keys of {listed(drilled)}.</p>
        </Notice>
      )}
      <ul className="plain backup-list">
        {kept.map(({ id, createdAt, bytes }) => (
          <li key={id}>
            <span id={`backup-${id}`}>
              {date(createdAt)} <span className="muted">{megabytes(bytes)}</span>
            </span>
            <a href={pathOf(BACKUP_ROUTES.download, { backup: id })} download aria-describedby={`backup-${id}`}>
              Download
            </a>
          </li>
        ))}
      </ul>
      <p role="status">
        {running && (
          <>
            <span className="spinner" /> Backing up. Voting goes on meanwhile.
          </>
        )}
      </p>
      <div className="actions">
        <Button busy={running || begin.isPending} onClick={() => begin.mutate()}>
          Back up now
        </Button>
        {newest && (
          <Confirm label="Run a drill" title="Does the newest backup open?" confirm="Try it" run={drill}>
            <p>The server unpacks the backup of {date(newest.createdAt)}, checks it, and throws the copy away.</p>
            <KeyField label="Backup key" hint="Take it from where you would in an emergency." />
          </Confirm>
        )}
      </div>
    </section>
  );
}
