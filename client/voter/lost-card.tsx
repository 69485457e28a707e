import type { ReactNode } from 'react';
import { translations } from '../ui/index.ts';
import { address } from './address.ts';

const useT = translations({
  en: { lost: 'Lost your card?' },
  de: { lost: 'Karte verloren?' },
  fr: { lost: 'Carte perdue ?' },
  it: { lost: 'Ha perso la carta?' },
  es: { lost: '¿Ha perdido su tarjeta?' },
});

export function LostCard(): ReactNode {
  const t = useT();
  return (
    <p>
      <a href={`${address.election}/new-card`}>{t('lost')}</a>
    </p>
  );
}
