import type { ReactNode } from 'react';
import { useT } from '../texts/voter.ts';
import { address } from './address.ts';

export function LostCard(): ReactNode {
  const t = useT();
  return (
    <p>
      <a href={`${address.election}/new-card`}>{t('lostCard')}</a>
    </p>
  );
}
