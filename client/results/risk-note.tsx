import type { ReactNode } from 'react';
import { chanceForPeople, type Risk } from '@tabella/shared/exports/risk';
import { useWording } from '../texts/results.ts';
import { useLocale } from '../ui/index.ts';

/** The trip wires' bound, beside a contest's margin. */
export function RiskNote({ risk: { margin, unnoticed, caught, ballots } }: { risk: Risk }): ReactNode {
  const { t } = useWording();
  const percents = new Intl.NumberFormat(useLocale(), { style: 'percent', maximumSignificantDigits: 2 });
  if (ballots === 0) return null;
  return (
    <p className="result-note">
      {t('risk.margin', { margin, chance: percents.format(chanceForPeople(unnoticed)) })}{' '}
      {caught !== null && caught > margin && t('risk.caught', { caught })}
    </p>
  );
}
