import type { Contest, ContestResult } from '@tabella/shared/contests/contest';
import type { PaperTotals, Ruling } from '@tabella/shared/contests/kind';
import { paperInForce } from '@tabella/shared/contests/paper';
import type { Result } from '@tabella/shared/election/result';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { risksOf } from '@tabella/shared/onion-count/risks';
import type { ReactNode } from 'react';
import { ElectionLanguages, ElectionText, Notice } from '../ui/index.ts';
import { Name, Names, namesIn, ShownContest, useContest } from './contest-context.tsx';
import { Disclosure } from './disclosure.tsx';
import { ListFigures } from './lists.tsx';
import { RankedFigures } from './ranked.tsx';
import './results.css';
import { RiskNote } from './risk-note.tsx';
import { GradeFigures, ScoreFigures } from './scales.tsx';
import { ChooseFigures, ReferendumFigures, TurnoutFigures } from './votes.tsx';
import { useWording } from './wording.ts';

interface FiguresProps {
  readonly contest: Contest;
  readonly result: ContestResult;
  /** False for a reporting unit. */
  readonly decides: boolean;
}

function figuresOfKind({ contest, result, decides }: FiguresProps): ReactNode {
  switch (result.kind) {
    case 'referendum':
      return contest.kind === result.kind && <ReferendumFigures {...{ contest, result, decides }} />;
    case 'choose':
    case 'approval':
      return <ChooseFigures result={result} />;
    case 'list':
      return contest.kind === result.kind && <ListFigures {...{ contest, result, decides }} />;
    case 'ranked':
      return contest.kind === result.kind && <RankedFigures {...{ contest, result, decides }} />;
    case 'score':
    case 'star':
      return (contest.kind === 'score' || contest.kind === 'star') && <ScoreFigures {...{ contest, result }} />;
    case 'majority-judgment':
      return contest.kind === result.kind && <GradeFigures {...{ contest, result }} />;
  }
}

function Figures(props: FiguresProps): ReactNode {
  const { result, decides } = props;
  const needed = decides && result.kind === 'referendum' && result.ballotsNeeded > 0 ? result.ballotsNeeded : undefined;
  return (
    <>
      {figuresOfKind(props)}
      <TurnoutFigures turnout={result.turnout} needed={needed} />
    </>
  );
}

const MOST_WINNERS_IN_BOLD = 6;

function Winners({ result }: { result: Exclude<ContestResult, { kind: 'referendum' }> }): ReactNode {
  const { t } = useContest();
  const { winners } = result;
  if (winners.length <= MOST_WINNERS_IN_BOLD) {
    return (
      <p className="result-outcome result-accepted">
        {t('winners')}{' '}
        <strong>
          <Names ids={winners} />
        </strong>
      </p>
    );
  }
  const groups =
    result.kind === 'list'
      ? result.lists.map(({ list, candidates }) => ({
          list,
          ids: winners.filter((id) => candidates.some(({ candidate }) => candidate === id)),
        }))
      : [{ list: '', ids: winners }];
  return (
    <div className="result-outcome result-accepted result-many">
      <strong>{t('winners')}</strong>
      {groups
        .filter(({ ids }) => ids.length > 0)
        .map(({ list, ids }) => (
          <p key={list}>
            {list && (
              <strong>
                <Name id={list} />:{' '}
              </strong>
            )}
            <Names ids={ids} />
          </p>
        ))}
    </div>
  );
}

function Outcome({ contest, result }: Omit<FiguresProps, 'decides'>): ReactNode {
  const { t } = useContest();
  if (result.kind === 'referendum') {
    return (
      <p className={`result-outcome result-${result.outcome}`}>
        <strong>{t(`outcome.${result.outcome}`)}</strong>
      </p>
    );
  }
  const { winners, tied, tiedFor } = result;
  const unfilled = 'seats' in contest ? contest.seats - winners.length : 0;
  return (
    <>
      {winners.length > 0 && <Winners result={result} />}
      {tiedFor !== null && (
        <p className="result-outcome result-waiting">
          {t(`tie.${tiedFor}`)}{' '}
          <strong>
            <Names ids={tied} />
          </strong>
        </p>
      )}
      {tiedFor === null && unfilled > 0 && (
        <p className="result-outcome">{winners.length === 0 ? t('nobody') : t('unfilled', { seats: unfilled })}</p>
      )}
    </>
  );
}

function Rulings({ rulings }: { rulings: readonly Ruling[] }): ReactNode {
  const { t } = useContest();
  return (
    <div className="result-rulings">
      <p>
        <strong>{t('rulings')}</strong>
      </p>
      <ol>
        {rulings.map((ruling, index) => (
          <li key={index}>
            {t(`ruling.${ruling.type}`)}{' '}
            {ruling.type === 'paper' ? (
              <bdi>{ruling.source}</bdi>
            ) : (
              <Names ids={ruling.type === 'lot' ? ruling.order : ruling.groups} />
            )}
            {ruling.type === 'assign-write-ins' && (
              <>
                {' '}
                → <Name id={ruling.candidate} />
              </>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

function PaperSources({ sources }: { sources: readonly PaperTotals[] }): ReactNode {
  const { t } = useContest();
  return (
    <Notice tone="warning" title={t('paper.title')}>
      <p>{t('paper.text')}</p>
      <ul>
        {sources.map(({ source, valid, blank, invalid }) => (
          <li key={source}>
            <bdi>{source}</bdi>
            {t('paper.counts', { valid, blank, invalid })}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export interface ResultViewProps {
  readonly status: Pick<ElectionStatus, 'manifest' | 'onions'>;
  readonly result: Result;
  /** Of the contests' titles. */
  readonly headingLevel?: 2 | 3 | 4;
}

/** Every contest's outcome, with the figures that show how it came about. */
export function ResultView({ status, result, headingLevel = 3 }: ResultViewProps): ReactNode {
  const { manifest } = status;
  const wording = useWording();
  const { t } = wording;
  const Heading = `h${headingLevel}` as const;
  const risks = risksOf(manifest, result, status.onions?.lists ?? []);
  const contests = result.contests.map(({ contest: id, total: online, combined, units }) => {
    const total = combined ?? online;
    const contest = manifest.contests.find((each) => each.id === id);
    if (!contest) return null;
    const undecided = { ...wording, names: namesIn(contest, total), winners: [], tied: [] };
    const decided =
      total.kind === 'referendum' ? undecided : { ...undecided, winners: total.winners, tied: total.tied };
    const risk = risks.find((each) => each.contest === id);
    const rulings = result.rulings.filter((ruling) => ruling.contest === id);
    return (
      <ShownContest key={id} value={decided}>
        <article className="result" id={`result-${id}`}>
          <Heading>
            <ElectionText text={contest.title} />
          </Heading>
          <p className="result-note">
            {t(`method.${'method' in contest ? contest.method : contest.kind}`)}
            {'seats' in contest && ` · ${t('seatCount', { count: contest.seats })}`}
          </p>
          <Outcome contest={contest} result={total} />
          {combined && <PaperSources sources={paperInForce(rulings, id)} />}
          {rulings.length > 0 && <Rulings rulings={rulings} />}
          <Figures contest={contest} result={total} decides />
          {combined && (
            <Disclosure summary={t('paper.online')}>
              <ShownContest value={undecided}>
                <Figures contest={contest} result={online} decides={false} />
              </ShownContest>
            </Disclosure>
          )}
          {risk && <RiskNote risk={risk} />}
          {units.length > 0 && (
            <Disclosure summary={t('units')}>
              <p className="result-note">{t('units.note')}</p>
              <ShownContest value={undecided}>
                {units.map(({ unit, result: part }) => {
                  const name = manifest.units.find((each) => each.id === unit)?.name;
                  return (
                    <Disclosure key={unit} summary={name ? <ElectionText text={name} /> : unit}>
                      <Figures contest={contest} result={part} decides={false} />
                    </Disclosure>
                  );
                })}
              </ShownContest>
            </Disclosure>
          )}
        </article>
      </ShownContest>
    );
  });
  return <ElectionLanguages value={manifest.languages}>{contests}</ElectionLanguages>;
}
