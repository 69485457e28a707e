/** Candidates are ticked in order of preference, and can then be moved. */
import { Fragment, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Candidate } from '@tabella/shared/contests/common/schema';
import { maxRanks, type Ranked, type RankedChoice } from '@tabella/shared/contests/ranked/schema';
import { at } from '@tabella/shared/lists';
import { useT } from '../../texts/voter.ts';
import { Choice, ElectionText, useElectionText } from '../../ui/index.ts';
import {
  CandidateName,
  ChoicesUsed,
  Instruction,
  LimitReached,
  OptionFieldset,
  useSearch,
} from '../common/input-parts.tsx';
import { useElectionDirection } from '../common/labels.tsx';
import { Picks } from '../common/picks.tsx';
import type { InputProps, BallotPaperView } from '../common/voter-view.ts';

function RankingOrder({
  ranked,
  onChange,
}: {
  ranked: readonly Candidate[];
  onChange: (ranking: string[]) => void;
}): ReactNode {
  const t = useT();
  const say = useElectionText();
  const [moved, setMoved] = useState('');

  const move = (from: number, to: number, button: HTMLElement): void => {
    const [candidate, other] = [at(ranked, from), ranked[to]];
    if (!other) return;
    flushSync(() =>
      onChange(
        ranked
          .with(from, other)
          .with(to, candidate)
          .map(({ id }) => id),
      ),
    );
    // Moving a row in the document takes the focus away from it.
    button.focus();
    setMoved(t('ranked.moved', { name: say(candidate.name), rank: to + 1 }));
  };

  return (
    <section aria-labelledby="order-title">
      <h2 id="order-title">{t('ranked.order')}</h2>
      <ol className="order" dir={useElectionDirection()}>
        {ranked.map(({ id, name }, index) => (
          <li key={id}>
            <span className="rank">{index + 1}</span>
            <ElectionText className="name" text={name} />
            {(['up', 'down'] as const).map((way) => {
              const to = way === 'up' ? index - 1 : index + 1;
              const label = t(`ranked.${way}`, { name: say(name) });
              return (
                <button
                  key={way}
                  type="button"
                  className={`move move-${way}`}
                  aria-label={label}
                  title={label}
                  aria-disabled={!ranked[to]}
                  onClick={(event) => move(index, to, event.currentTarget)}
                >
                  <svg viewBox="0 0 24 24" aria-hidden="true">
                    <path d="M12 19V5M6 11l6-6 6 6" />
                  </svg>
                </button>
              );
            })}
          </li>
        ))}
      </ol>
      <p role="status" className="visually-hidden">
        {moved}
      </p>
    </section>
  );
}

function RankedInput({ contest, choice, onChange }: InputProps<Ranked, RankedChoice>): ReactNode {
  const t = useT();
  const search = useSearch(contest.candidates);
  const [refused, setRefused] = useState<string>();
  const ranking = choice?.ranking ?? [];
  const most = maxRanks(contest);

  const change = (next: readonly string[], by?: string): void => {
    setRefused(next.length > most ? by : undefined);
    if (next.length <= most) onChange({ kind: 'ranked', ranking: next });
  };

  return (
    <>
      <Instruction>
        {t('ranked.rule', { most })}{' '}
        <span className="muted">
          {contest.seats > 1 && t('contest.seats', { count: contest.seats })} {t('contest.blankHint')}
        </span>
      </Instruction>
      {search.box}
      <ChoicesUsed
        used={ranking.length}
        most={most}
        text={t('ranked.tally', { used: ranking.length, most, left: most - ranking.length })}
      />
      <OptionFieldset>
        {contest.candidates.filter(search.finds).map((candidate) => {
          const { id } = candidate;
          const rank = ranking.indexOf(id) + 1;
          return (
            <Fragment key={id}>
              <Choice
                type="checkbox"
                checked={rank > 0}
                onChange={() => change(rank > 0 ? ranking.toSpliced(rank - 1, 1) : [...ranking, id], id)}
              >
                <span className="with-rank">
                  <span>
                    <CandidateName candidate={candidate} />
                  </span>
                  {rank > 0 && (
                    <span className="rank">
                      <span className="visually-hidden">{t('ranked.rank')} </span>
                      {rank}
                    </span>
                  )}
                </span>
              </Choice>
              {refused === id && <LimitReached>{t('choose.full', { most })}</LimitReached>}
            </Fragment>
          );
        })}
      </OptionFieldset>
      {ranking.length > 1 && (
        <RankingOrder
          ranked={ranking.flatMap((id) => contest.candidates.filter((candidate) => candidate.id === id))}
          onChange={change}
        />
      )}
    </>
  );
}

export const rankedVoterView: BallotPaperView<Ranked, RankedChoice> = {
  Input: RankedInput,
  Review: Picks,
  hasCodeSections: false,
};
