import type { ReactNode } from 'react';
import type { Referendum, ReferendumChoice } from '@tabella/shared/contests/referendum/schema';
import { useT } from '../../texts/voter.ts';
import { Choice } from '../../ui/index.ts';
import { Instruction, OptionFieldset } from '../common/input-parts.tsx';
import { BLANK, OptionLabel } from '../common/labels.tsx';
import { Picks } from '../common/picks.tsx';
import type { InputProps, BallotPaperView } from '../common/voter-view.ts';

function ReferendumInput({ choice, onChange }: InputProps<Referendum, ReferendumChoice>): ReactNode {
  const t = useT();
  return (
    <>
      <Instruction>{t('referendum.rule')}</Instruction>
      <OptionFieldset>
        {(['yes', 'no', 'blank'] as const).map((answer) => (
          <Choice
            key={answer}
            type="radio"
            name="answer"
            checked={choice?.answer === answer}
            onChange={() => onChange({ kind: 'referendum', answer })}
          >
            <span className="name">
              <OptionLabel label={answer === 'blank' ? BLANK : { type: answer }} />
            </span>
          </Choice>
        ))}
      </OptionFieldset>
    </>
  );
}

export const referendumVoterView: BallotPaperView<Referendum, ReferendumChoice> = {
  Input: ReferendumInput,
  Review: Picks,
  hasCodeSections: false,
};
