import { useId, useState, type ReactNode } from 'react';
import type { Ranked, RankedResult, Stage } from '@tabella/shared/contests/ranked/schema';
import { at } from '@tabella/shared/lists';
import { LineKey, Swatch, Table } from '../common/charts.tsx';
import { NameWithOutcome, NomineeName, NomineeNames, useContest } from '../common/contest-context.tsx';
import { Disclosure } from '../common/disclosure.tsx';
import { Pairwise } from '../common/pairwise.tsx';
import type { KindResultView } from '../common/result-view.ts';

interface StagesProps {
  readonly ids: readonly string[];
  readonly stages: readonly Stage[];
}

function StageTable({ ids, stages }: StagesProps): ReactNode {
  const { t, amount } = useContest();
  const totals = (['nonTransferable', 'roundingLoss'] as const).filter((total) =>
    stages.some((stage) => Number(stage[total]) > 0),
  );
  return (
    <Table
      caption={t('stages.caption')}
      columns={[t('name'), ...stages.map((_, index) => t('stage', { number: index + 1 }))]}
      rows={[
        ...ids.map((id, position) => ({
          key: id,
          label: <NameWithOutcome id={id} />,
          cells: stages.map(({ votes, received, from }, index) => (
            <>
              {amount(at(votes, position))}
              {index > 0 && Number(received[position]) > 0 && <small>+{amount(at(received, position))}</small>}
              {from.includes(id) && <small>{t('transferred')}</small>}
            </>
          )),
        })),
        ...totals.map((total) => ({ key: total, label: t(total), cells: stages.map((stage) => amount(stage[total])) })),
      ]}
    />
  );
}

function Stages({ ids, stages, quota, decides }: StagesProps & { quota: number | null; decides: boolean }): ReactNode {
  const { t, amount } = useContest();
  const group = useId();
  const [chosen, choose] = useState(Infinity);
  const shown = Math.min(chosen, stages.length - 1);
  const stage = at(stages, shown);
  const soFar = stages.slice(0, shown + 1);
  const elected = decides ? soFar.flatMap((each) => each.elected) : [];
  const excluded = soFar.flatMap(({ action, from }) => (action === 'exclusion' ? from : []));
  const held = stage.votes.reduce((all, votes) => all + Number(votes), 0);
  const needed = quota ?? Math.floor(held / 2) + 1;
  return (
    <>
      <fieldset className="result-stages" hidden={stages.length === 1}>
        <legend>{t('stages.choose')}</legend>
        {stages.map((each, index) => (
          <label key={index}>
            <input type="radio" name={group} checked={index === shown} onChange={() => choose(index)} />
            <span>
              <strong>{t('stage', { number: index + 1 })}</strong> {t(`stage.${each.action}`)}{' '}
              <NomineeNames ids={each.from} />
              {decides && each.elected.length > 0 && (
                <small>
                  {t('winners')} <NomineeNames ids={each.elected} />
                </small>
              )}
            </span>
          </label>
        ))}
      </fieldset>
      <Table
        caption={t('stage.caption', { number: shown + 1 })}
        columns={[t('name'), t('votes')]}
        scale={1.05 * Math.max(needed, ...stages.map(({ votes }) => Math.max(...votes.map(Number))))}
        line={needed}
        rows={ids.map((id, position) => {
          const [votes, received] = [at(stage.votes, position), shown === 0 ? '0' : at(stage.received, position)];
          return {
            key: id,
            label: (
              <>
                <NomineeName id={id} />{' '}
                {elected.includes(id) && <span className="result-mark result-mark-won">{t('elected')}</span>}
                {excluded.includes(id) && <span className="result-mark">{t('excluded')}</span>}
              </>
            ),
            cells: [
              <>
                {amount(votes)}
                {Number(received) > 0 && (
                  <small>
                    <Swatch tone="gained" />+{amount(received)}
                  </small>
                )}
              </>,
            ],
            segments: [
              { value: Number(votes) - Number(received), tone: elected.includes(id) ? 'won' : 'plain' },
              { value: Number(received), tone: 'gained' },
            ],
          };
        })}
      />
      <LineKey>{t(quota === null ? 'stage.majority' : 'stage.quota', { needed: amount(needed) })}</LineKey>
      <Disclosure summary={t('stages.all')}>
        <StageTable ids={ids} stages={stages} />
      </Disclosure>
    </>
  );
}

function RankedFigures({
  contest,
  result,
  decides,
}: {
  contest: Ranked;
  result: RankedResult;
  decides: boolean;
}): ReactNode {
  const { t, number, winners } = useContest();
  const ids = contest.candidates.map(({ id }) => id);
  const { stages, quota, pairwise, paths, order } = result;
  if (!pairwise || !paths || !order) return <Stages ids={ids} stages={stages} quota={quota} decides={decides} />;
  return (
    <>
      <Table
        caption={t('order')}
        columns={[t('name'), t('place'), t('aheadOf')]}
        scale={ids.length - 1}
        rows={order.flatMap((equals, index) =>
          equals.map((id) => {
            const own = ids.indexOf(id);
            const beaten = at(paths, own).filter((strength, other) => strength > at(at(paths, other), own)).length;
            return {
              key: id,
              label: <NameWithOutcome id={id} />,
              cells: [number(order.slice(0, index).flat().length + 1), number(beaten)],
              segments: [{ value: beaten, tone: winners.includes(id) ? 'won' : 'plain' }],
            };
          }),
        )}
      />
      <Pairwise caption={t('pairwise')} ids={ids} table={pairwise} />
      <Disclosure summary={t('paths')}>
        <Pairwise caption={t('paths.caption')} ids={ids} table={paths} />
      </Disclosure>
    </>
  );
}

export const rankedResultView: KindResultView<Ranked, RankedResult> = { Figures: RankedFigures };
