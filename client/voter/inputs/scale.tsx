/** Score, STAR and majority judgment: one step of a scale for each candidate. */
import { useState, type ReactNode } from 'react';
import type { Candidate } from '@tabella/shared/contests/kind';
import type { MajorityJudgment, MajorityJudgmentChoice } from '@tabella/shared/contests/majority-judgment';
import type { Score, ScoreChoice, Star } from '@tabella/shared/contests/score';
import { range } from '@tabella/shared/lists';
import { Choice, ElectionText } from '../../ui/index.ts';
import { BLANK, OptionLabel } from '../labels.tsx';
import { useT } from '../messages/index.ts';
import { CandidateName, Options, Rule, Tally, useSearch, type InputProps } from './parts.tsx';

/** A longer scale is a menu of numbers. */
const MAX_SCORE_BUTTONS = 11;

interface ScaleProps<Step> {
  candidates: readonly Candidate[];
  steps: readonly { value: Step; label: ReactNode }[];
  layout: 'numbers' | 'words' | 'menu';
  given: readonly (Step | null)[] | undefined;
  onChange: (given: (Step | null)[]) => void;
}

function Scale<Step extends string | number>({
  candidates,
  steps,
  layout,
  given: before,
  onChange,
}: ScaleProps<Step>): ReactNode {
  const t = useT();
  const search = useSearch(candidates);
  // A blank and a candidate who was passed over are one thing on the ballot, but only the first shows as chosen.
  const [touched, setTouched] = useState<ReadonlySet<string>>(new Set());
  const given = before ?? candidates.map(() => null);
  const used = given.filter((step) => step !== null).length;

  const row = (candidate: Candidate, index: number): ReactNode => {
    const give = (step: Step | null): void => {
      setTouched(new Set(touched).add(candidate.id));
      onChange(given.with(index, step));
    };
    const radio = { type: 'radio', name: `step-${candidate.id}` } as const;
    return layout === 'menu' ? (
      <label key={candidate.id} className="scale scale-menu">
        <span>
          <CandidateName candidate={candidate} />
        </span>
        <select
          value={given[index] ?? ''}
          onChange={(event) => give(steps[event.target.selectedIndex - 1]?.value ?? null)}
        >
          <option value="">{t('review.blank')}</option>
          {steps.map(({ value }) => (
            <option key={value}>{value}</option>
          ))}
        </select>
      </label>
    ) : (
      <fieldset key={candidate.id} className={`scale scale-${layout}`}>
        <legend>
          <CandidateName candidate={candidate} />
        </legend>
        <div>
          {steps.map(({ value, label }) => (
            <Choice key={value} {...radio} checked={given[index] === value} onChange={() => give(value)}>
              {label}
            </Choice>
          ))}
          <Choice {...radio} checked={given[index] === null && touched.has(candidate.id)} onChange={() => give(null)}>
            <OptionLabel label={BLANK} />
          </Choice>
        </div>
      </fieldset>
    );
  };

  return (
    <>
      {search.box}
      <Tally used={used} most={candidates.length} text={t('scale.tally', { used, most: candidates.length })} />
      <Options>{candidates.map((candidate, index) => search.finds(candidate) && row(candidate, index))}</Options>
    </>
  );
}

export function ScoreInput({ contest, choice, onChange }: InputProps<Score | Star, ScoreChoice>): ReactNode {
  const t = useT();
  const { kind, candidates, maxScore, seats } = contest;
  const steps = range(maxScore + 1).map((value) => ({ value, label: value }));
  return (
    <>
      <Rule>
        {t('scale.score', { most: maxScore })}{' '}
        <span className="muted">
          {kind === 'star' ? t('scale.star') : seats > 1 && t('contest.seats', { count: seats })}{' '}
          {t('scale.blankScore')}
        </span>
      </Rule>
      <Scale
        candidates={candidates}
        steps={steps}
        layout={steps.length > MAX_SCORE_BUTTONS ? 'menu' : 'numbers'}
        given={choice?.scores}
        onChange={(scores) => onChange({ kind, scores })}
      />
    </>
  );
}

export function GradeInput({
  contest,
  choice,
  onChange,
}: InputProps<MajorityJudgment, MajorityJudgmentChoice>): ReactNode {
  const t = useT();
  const { kind, candidates, seats } = contest;
  const steps = contest.grades.map(({ id, name }) => ({ value: id, label: <ElectionText text={name} /> }));
  return (
    <>
      <Rule>
        {t('scale.grade')}{' '}
        <span className="muted">
          {seats > 1 && t('contest.seats', { count: seats })} {t('scale.blankGrade')}
        </span>
      </Rule>
      <Scale
        candidates={candidates}
        steps={steps}
        layout="words"
        given={choice?.grades}
        onChange={(grades) => onChange({ kind, grades })}
      />
    </>
  );
}
