import type { ReactNode } from 'react';
import type { Score, ScoreChoice, Star } from '@tabella/shared/contests/score/schema';
import { range } from '@tabella/shared/lists';
import { useT } from '../../texts/voter.ts';
import { Instruction } from '../common/input-parts.tsx';
import { Picks } from '../common/picks.tsx';
import { Scale } from '../common/scale.tsx';
import type { InputProps, BallotPaperView } from '../common/voter-view.ts';

/** A longer scale is a menu of numbers. */
const MAX_SCORE_BUTTONS = 11;

function ScoreInput({ contest, choice, onChange }: InputProps<Score | Star, ScoreChoice>): ReactNode {
  const t = useT();
  const { kind, candidates, maxScore, seats } = contest;
  const steps = range(maxScore + 1).map((value) => ({ value, label: value }));
  return (
    <>
      <Instruction>
        {t('scale.score', { most: maxScore })}{' '}
        <span className="muted">
          {kind === 'star' ? t('scale.star') : seats > 1 && t('contest.seats', { count: seats })}{' '}
          {t('scale.blankScore')}
        </span>
      </Instruction>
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

export const scoreVoterView: BallotPaperView<Score | Star, ScoreChoice> = {
  Input: ScoreInput,
  Review: Picks,
  hasCodeSections: false,
};
