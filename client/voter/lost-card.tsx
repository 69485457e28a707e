import type { ReactNode } from 'react';
import { useT } from '../texts/voter.ts';
import { address } from './address.ts';
import { useElection } from './frame.tsx';

export function LostCard(): ReactNode {
  const t = useT();
  // Whoever signs on gets their card that way again.
  if (useElection().manifest.delivery === 'sign-on') return null;
  return (
    <p>
      <a href={`${address.election}/new-card`}>{t('lostCard')}</a>
    </p>
  );
}
