import type { ReactNode } from 'react';
import { address } from './address.ts';
import { useT } from './messages/index.ts';

export function LostCard(): ReactNode {
  const t = useT();
  return (
    <p>
      <a href={`${address.election}/new-card`}>{t('lostCard')}</a>
    </p>
  );
}
