import { useState, type FormEvent, type ReactNode } from 'react';
import type { Choice, Contest } from '@tabella/shared/contests/contest';
import { Button, ElectionText, ErrorSummary, useElectionText } from '../../ui/index.ts';
import { faultIn } from '../choices.ts';
import { Frame } from '../frame.tsx';
import { ChooseInput, FAULTY_WRITE_IN_ID } from '../inputs/choose.tsx';
import { ListInput } from '../inputs/list.tsx';
import { TITLE_ID, type InputProps } from '../inputs/parts.tsx';
import { RankedInput } from '../inputs/ranked.tsx';
import { ReferendumInput } from '../inputs/referendum.tsx';
import { GradeInput, ScoreInput } from '../inputs/scale.tsx';
import { useT } from '../messages/index.ts';

export function ContestInput({
  contest,
  choice,
  onChange,
  checked,
}: InputProps<Contest, Choice> & { checked: boolean }): ReactNode {
  switch (contest.kind) {
    case 'referendum':
      return (
        <ReferendumInput
          contest={contest}
          choice={choice?.kind === contest.kind ? choice : undefined}
          onChange={onChange}
        />
      );
    case 'choose':
    case 'approval':
      return (
        <ChooseInput
          contest={contest}
          choice={choice?.kind === contest.kind ? choice : undefined}
          onChange={onChange}
          checked={checked}
        />
      );
    case 'list':
      return (
        <ListInput contest={contest} choice={choice?.kind === contest.kind ? choice : undefined} onChange={onChange} />
      );
    case 'ranked':
      return (
        <RankedInput
          contest={contest}
          choice={choice?.kind === contest.kind ? choice : undefined}
          onChange={onChange}
        />
      );
    case 'score':
    case 'star':
      return (
        <ScoreInput contest={contest} choice={choice?.kind === contest.kind ? choice : undefined} onChange={onChange} />
      );
    case 'majority-judgment':
      return (
        <GradeInput contest={contest} choice={choice?.kind === contest.kind ? choice : undefined} onChange={onChange} />
      );
  }
}

interface Props extends InputProps<Contest, Choice> {
  position: { number: number; of: number };
  /** The voter came from the review. */
  changing: boolean;
  onNext: () => void;
  onBack: (() => void) | undefined;
}

export function ContestPage({ position, changing, onNext, onBack, ...input }: Props): ReactNode {
  const t = useT();
  const say = useElectionText();
  const { contest, choice } = input;
  // The list of problems takes the focus, so it changes only when the voter tries to go on, never during typing.
  const [refusal, setRefusal] = useState<{ attempts: number; fault: ReturnType<typeof faultIn> }>({
    attempts: 0,
    fault: undefined,
  });

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const fault = faultIn(choice);
    if (fault) setRefusal({ attempts: refusal.attempts + 1, fault });
    else onNext();
  };

  return (
    <Frame
      title={say(contest.title)}
      view={`contest ${contest.id}`}
      stage="choose"
      uncast
      position={position.of > 1 ? t('contest.position', position) : undefined}
      onBack={onBack}
    >
      <ErrorSummary
        key={refusal.attempts}
        problems={refusal.fault ? [{ message: t(`writeIn.${refusal.fault}`), field: FAULTY_WRITE_IN_ID }] : []}
      />
      <form onSubmit={submit} noValidate autoComplete="off">
        <ElectionText
          as="h1"
          id={TITLE_ID}
          className={say(contest.title).length > 60 ? 'long-title' : ''}
          text={contest.title}
        />
        {contest.description && <ElectionText as="p" text={contest.description} />}
        <ContestInput {...input} checked={refusal.attempts > 0} />
        <div className="actions">
          <Button type="submit">{changing ? t('contest.toReview') : t('contest.next')}</Button>
        </div>
      </form>
    </Frame>
  );
}
