import type { ReactNode } from 'react';
import type { Turnout } from '@tabella/shared/contests/common/schema';
import { Bar, LineKey, Swatch } from '../contests/common/charts.tsx';
import { useContest } from '../contests/common/contest-context.tsx';

const TURNOUT_TONES = {
  valid: 'won',
  blank: 'blank',
  invalid: 'against',
  unopened: 'plain',
  absent: 'absent',
} as const;

/** A result has `unopened` ballots among the invalid. Here they stand apart. */
export function TurnoutFigures({
  turnout,
  needed,
  unopened = 0,
}: {
  turnout: Turnout;
  needed?: number;
  unopened?: number;
}): ReactNode {
  const { t, number, percent } = useContest();
  const { eligible, absent } = turnout;
  const values = { ...turnout, invalid: turnout.invalid - unopened, unopened };
  const parts = (['valid', 'blank', 'invalid', 'unopened', 'absent'] as const)
    .filter((part) => part !== 'unopened' || unopened > 0)
    .map((part) => ({ part, value: values[part], tone: TURNOUT_TONES[part] }));
  const cast = eligible - absent;
  return (
    <div className="result-turnout">
      <p>
        <strong>{t('turnout')}</strong> {t('turnout.summary', { cast, eligible, share: percent(cast, eligible) })}
      </p>
      <Bar segments={parts} scale={eligible} line={needed} />
      <dl>
        {parts.map(({ part, value, tone }) => (
          <div key={part}>
            <dt>
              <Swatch tone={tone} />
              {t(`turnout.${part}`)}
            </dt>
            <dd>{number(value)}</dd>
          </div>
        ))}
      </dl>
      {needed !== undefined && <LineKey>{t(cast >= needed ? 'quorum.met' : 'quorum.missed', { needed })}</LineKey>}
    </div>
  );
}
