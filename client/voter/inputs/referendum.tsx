import type { ReactNode } from 'react';
import type { Referendum, ReferendumChoice } from '@tabella/shared/contests/referendum';
import { Choice } from '../../ui/index.ts';
import { BLANK, OptionLabel } from '../labels.tsx';
import { useT } from '../messages/index.ts';
import { Options, Rule, type InputProps } from './parts.tsx';

export function ReferendumInput({ choice, onChange }: InputProps<Referendum, ReferendumChoice>): ReactNode {
  const t = useT();
  return (
    <>
      <Rule>{t('referendum.rule')}</Rule>
      <Options>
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
      </Options>
    </>
  );
}
