import { useState, type ReactNode } from 'react';
import { BACKUP_ROUTES, type BackupSchedule } from '@tabella/shared/api/backups';
import { systemRandom } from '@tabella/shared/crypto/random';
import { drawCode, formatCode, readCode } from '@tabella/shared/election/typed-codes';
import { Button, Field, saveFile } from '../../ui/index.ts';
import { call } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { changing } from './queries.ts';

export function KeyField({ label, hint }: { label: string; hint?: string }): ReactNode {
  return (
    <Field label={label} hint={hint} name="key" autoComplete="off" autoCapitalize="characters" spellCheck={false} />
  );
}

export const typedKey = (form: FormData): string => form.get('key') as string;

/** The key is drawn in the browser, shown once, and must be typed back before any backup depends on it. */
export function NewKey({ schedule, first }: { schedule: BackupSchedule; first: boolean }): ReactNode {
  const [key, setKey] = useState('');
  async function run(form: FormData): Promise<void> {
    if (readCode('start', typedKey(form)) !== key) throw new Error('That is not the key shown here. Check your copy.');
    await changing(call(BACKUP_ROUTES.plan, {}, { ...schedule, backupKey: key }));
  }
  return (
    <Confirm
      label={first ? 'Set up backups' : 'Make a new key'}
      variant={first ? 'primary' : 'secondary'}
      title="Keep this backup key"
      confirm={first ? 'Start backing up' : 'Use the new key'}
      onOpen={() => setKey(drawCode('start', systemRandom))}
      run={run}
    >
      <p>
        <strong>No backup opens without it, and nobody can show it to you again.</strong> Keep it away from the server
        and from the backups: on paper, or in a password manager.
        {!first && ' Older backups still need the older key.'}
      </p>
      <p className="backup-key">
        <code>{formatCode(key)}</code>
        <Button variant="link" onClick={() => saveFile('tabella-backup-key.txt', `${formatCode(key)}\n`, 'text/plain')}>
          Save as a file
        </Button>
      </p>
      <KeyField label="Type the key from your copy" />
    </Confirm>
  );
}
