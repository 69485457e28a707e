import type { ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { rollUnitIn } from '@tabella/shared/count/weight';
import { useWording } from '../texts/results.ts';
import { useLocale } from '../ui/index.ts';

/** The whole election's turnout by weight, which is public while voting is open. */
export function WeightCast({ status: { manifest, weight } }: { status: ElectionStatus }): ReactNode {
  const [{ t, percent }, locale] = [useWording(), useLocale()];
  if (!manifest.weights || !weight) return null;
  const [{ cast, eligible }, written] = [weight, rollUnitIn(locale, manifest.weights)];
  return (
    <p className="small">
      <strong>{t('turnout.weight')}</strong>{' '}
      {t('turnout.summary', { cast: written(cast), eligible: written(eligible), share: percent(cast, eligible) })}
    </p>
  );
}
