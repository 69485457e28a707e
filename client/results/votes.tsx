/** The figures of referendums and of contests that count one vote a name. */
import type { ChooseResult } from '@tabella/shared/contests/choose';
import type { Turnout } from '@tabella/shared/contests/kind';
import { unlistedIn } from '@tabella/shared/contests/listed-write-ins';
import type { Referendum, ReferendumResult } from '@tabella/shared/contests/referendum';
import type { ReactNode } from 'react';
import { Bar, LineKey, Swatch, Table } from './charts.tsx';
import { Name, Standing, useContest } from './contest-context.tsx';
import { Disclosure } from './disclosure.tsx';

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

export function ReferendumFigures(props: {
  contest: Referendum;
  result: ReferendumResult;
  decides: boolean;
}): ReactNode {
  const { contest, result, decides } = props;
  const { t, number, percent } = useContest();
  const { valid } = result.turnout;
  return (
    <>
      <Table
        caption={t('votes')}
        columns={[t('answer'), t('votes'), t('share')]}
        scale={decides ? Math.max(valid, result.yesNeeded) : valid}
        line={decides ? result.yesNeeded : undefined}
        rows={(['yes', 'no'] as const).map((answer) => ({
          key: answer,
          label: t(answer),
          cells: [number(result[answer]), percent(result[answer], valid)],
          segments: [{ value: result[answer], tone: answer === 'yes' ? 'won' : 'against' }],
        }))}
      />
      {decides && (
        <LineKey>
          {t('yesNeeded', { needed: result.yesNeeded })}{' '}
          {t(`majority.${contest.majority}`, {
            threshold: contest.threshold ?? '',
            base: `${t(`base.${contest.denominator ?? 'valid'}`)} (${number(result.denominator)})`,
          })}
        </LineKey>
      )}
    </>
  );
}

interface VotesProps {
  readonly caption: string;
  readonly votes: readonly { candidate: string; votes: number }[];
  /** What a share is of. Without it no shares are shown. */
  readonly whole?: number;
  readonly scale?: number;
}

export function VotesChart({ caption, votes, whole, scale }: VotesProps): ReactNode {
  const { t, number, percent, winners } = useContest();
  return (
    <Table
      caption={caption}
      columns={[t('name'), t('votes'), ...(whole === undefined ? [] : [t('share')])]}
      scale={scale ?? whole}
      rows={votes
        .toSorted((left, right) => right.votes - left.votes)
        .map(({ candidate, votes: value }) => ({
          key: candidate,
          label: <Standing id={candidate} />,
          cells: [number(value), ...(whole === undefined ? [] : [percent(value, whole)])],
          segments: [{ value, tone: winners.includes(candidate) ? 'won' : 'plain' }],
        }))}
    />
  );
}

/** Voters can write in any number of names, so only the strongest of them join the chart. */
const MAX_WRITE_INS_CHARTED = 10;

export function ChooseFigures({ result }: { result: ChooseResult }): ReactNode {
  const { t, number, winners } = useContest();
  const { writeIns } = result;
  const unlisted = unlistedIn(result);
  const written = new Set(writeIns.map(({ id }) => id));
  const uncharted = new Set(
    result.votes
      .filter(({ candidate }) => written.has(candidate) && !winners.includes(candidate))
      .sort((left, right) => right.votes - left.votes)
      .slice(MAX_WRITE_INS_CHARTED),
  );
  return (
    <>
      <VotesChart
        caption={t('votes.ofValid')}
        votes={result.votes.filter((row) => !uncharted.has(row))}
        whole={result.turnout.valid}
      />
      {writeIns.length > 0 && (
        <Disclosure summary={`${t('writeIns')} (${number(writeIns.length + unlisted.groups)})`}>
          <Table
            caption={t('writeIns.caption')}
            columns={[t('name'), t('ballots')]}
            rows={writeIns.map(({ id, ballots, status, countsFor }) => ({
              key: id,
              label: (
                <>
                  <Name id={id} />
                  <small>
                    {t(`writeIn.${status}`)} {countsFor !== null && countsFor !== id && <Name id={countsFor} />}
                  </small>
                </>
              ),
              cells: [number(ballots)],
            }))}
          />
        </Disclosure>
      )}
      {unlisted.groups > 0 && <p className="result-note">{t('writeIns.unlisted', unlisted)}</p>}
    </>
  );
}
