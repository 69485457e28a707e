import type { ReactNode } from 'react';
import { runsOf } from '@tabella/shared/election/manifest';
import { useT } from '../texts/voter.ts';
import { Notice } from '../ui/index.ts';
import { useElection } from './frame.tsx';

/** All guardians of an election run alike, so the first stands for them all. */
export function KeysNotice(): ReactNode {
  const t = useT();
  return (
    runsOf(useElection().manifest, 'guardian-1') === 'with-server' && (
      <Notice tone="warning">
        <p>{t('keysOnServer')}</p>
      </Notice>
    )
  );
}
