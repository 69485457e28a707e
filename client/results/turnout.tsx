import type { ReactNode } from 'react';
import type { WeightAndHeads } from '@tabella/shared/contests/common/schema';
import type { ContestResult } from '@tabella/shared/contests/result';
import { Bar, LineKey, Swatch } from '../contests/common/charts.tsx';
import { useContest } from '../contests/common/contest-context.tsx';
import { useWordingBy } from '../texts/counts.ts';

const TURNOUT_TONES = {
  valid: 'won',
  blank: 'blank',
  invalid: 'against',
  unopened: 'plain',
  absent: 'absent',
} as const;

const NO_QUORUM = { weight: 0, heads: 0 };

interface CastProps {
  readonly by: keyof WeightAndHeads;
  readonly title: string;
  readonly eligible: number;
  readonly cast: number;
  /** For the quorum; 0 without one. */
  readonly needed: number;
  /** Where the ballots were counted this way. */
  readonly parts?: readonly { part: keyof typeof TURNOUT_TONES; value: number }[];
}

function Cast({ by, title, eligible, cast, needed, parts }: CastProps): ReactNode {
  const { t, number, percent } = useWordingBy(by === 'weight');
  const { weight } = useContest();
  const amount = by === 'weight' ? weight : number;
  const segments = parts?.map(({ part, value }) => ({ value, tone: TURNOUT_TONES[part] })) ?? [
    { value: cast, tone: 'plain' as const },
    { value: eligible - cast, tone: 'absent' as const },
  ];
  return (
    <div className="result-turnout">
      <p>
        <strong>{title}</strong>{' '}
        {t('turnout.summary', { cast: amount(cast), eligible: amount(eligible), share: percent(cast, eligible) })}
      </p>
      <Bar segments={segments} scale={eligible} line={needed || undefined} />
      {parts && (
        <dl>
          {parts.map(({ part, value }) => (
            <div key={part}>
              <dt>
                <Swatch tone={TURNOUT_TONES[part]} />
                {t(`turnout.${part}`)}
              </dt>
              <dd>{amount(value)}</dd>
            </div>
          ))}
        </dl>
      )}
      {needed > 0 && (
        <LineKey>{t(cast >= needed ? 'quorum.met' : 'quorum.missed', { needed: amount(needed) })}</LineKey>
      )}
    </div>
  );
}

interface TurnoutProps {
  readonly result: Pick<ContestResult, 'turnout' | 'participation'>;
  readonly quorum?: WeightAndHeads;
  readonly unopened?: number;
}

/** A result has `unopened` ballots among the invalid. Here they stand apart. */
export function TurnoutFigures({ result, quorum = NO_QUORUM, unopened = 0 }: TurnoutProps): ReactNode {
  const { t, isByWeight } = useContest();
  const { turnout, participation } = result;
  const values = { ...turnout, invalid: turnout.invalid - unopened, unopened };
  const parts = (['valid', 'blank', 'invalid', 'unopened', 'absent'] as const)
    .filter((part) => part !== 'unopened' || unopened > 0)
    .map((part) => ({ part, value: values[part] }));
  if (!participation) {
    const { eligible, absent } = turnout;
    return (
      <Cast by="heads" title={t('turnout')} {...{ eligible, parts }} cast={eligible - absent} needed={quorum.heads} />
    );
  }
  const [own, other] = isByWeight ? (['weight', 'heads'] as const) : (['heads', 'weight'] as const);
  return (
    <>
      <Cast by={own} title={t(`turnout.${own}`)} {...participation[own]} needed={quorum[own]} parts={parts} />
      <Cast by={other} title={t(`turnout.${other}`)} {...participation[other]} needed={quorum[other]} />
    </>
  );
}
