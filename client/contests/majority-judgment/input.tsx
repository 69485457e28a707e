import type { ReactNode } from 'react';
import type { MajorityJudgment, MajorityJudgmentChoice } from '@tabella/shared/contests/majority-judgment/schema';
import { useT } from '../../texts/voter.ts';
import { ElectionText } from '../../ui/index.ts';
import { Instruction } from '../common/input-parts.tsx';
import { Picks } from '../common/picks.tsx';
import { Scale } from '../common/scale.tsx';
import type { InputProps, BallotPaperView } from '../common/voter-view.ts';

function GradeInput({ contest, choice, onChange }: InputProps<MajorityJudgment, MajorityJudgmentChoice>): ReactNode {
  const t = useT();
  const { kind, candidates, seats } = contest;
  const steps = contest.grades.map(({ id, name }) => ({ value: id, label: <ElectionText text={name} /> }));
  return (
    <>
      <Instruction>
        {t('scale.grade')}{' '}
        <span className="muted">
          {seats > 1 && t('contest.seats', { count: seats })} {t('scale.blankGrade')}
        </span>
      </Instruction>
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

export const majorityJudgmentVoterView: BallotPaperView<MajorityJudgment, MajorityJudgmentChoice> = {
  Input: GradeInput,
  Review: Picks,
  hasCodeSections: false,
};
