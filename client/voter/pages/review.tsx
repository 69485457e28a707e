import { useState, type ReactNode } from 'react';
import { marksOf, type Choice, type Contest } from '@tabella/shared/contests/contest';
import { isRefusal } from '@tabella/shared/refusal';
import { faultIn, MarksSummary } from '../../contests/voter-views.tsx';
import { useT } from '../../texts/voter.ts';
import { Button, ElectionText, ErrorSummary, useElectionText } from '../../ui/index.ts';
import { address } from '../address.ts';
import { choiceIn, type Choices } from '../choices.ts';
import { Frame } from '../frame.tsx';
import type { Go } from '../places.ts';

function Summary({ contest, choice }: { contest: Contest; choice: Choice | undefined }): ReactNode {
  const t = useT();
  if (!choice) return <p className="skipped">{t('review.skipped')}</p>;
  const marks = marksOf(contest, choice);
  if (isRefusal(marks)) return <p className="field-error">{t(faultIn(choice) ?? 'writeIn.empty')}</p>;
  return <MarksSummary contest={contest} marks={marks} />;
}

interface Props {
  contests: readonly Contest[];
  choices: Choices;
  go: Go;
  onSend: () => void;
  /** Under the title. */
  note: ReactNode;
  consequence: ReactNode;
}

export function ReviewPage({ contests, choices, go, onSend, note, consequence }: Props): ReactNode {
  const t = useT();
  const say = useElectionText();
  const [attempts, setAttempts] = useState(0);
  // The browser's Forward button can pass a contest that is not finished.
  const problems = contests.flatMap((contest, index) =>
    faultIn(choiceIn(choices, contest))
      ? [{ message: t('review.unfinished', { contest: say(contest.title) }), field: `change-${index}` }]
      : [],
  );
  return (
    <Frame
      title={t('review.title')}
      view="review"
      stage="review"
      uncast
      onBack={() => go(`contest/${contests.length - 1}`)}
    >
      <ErrorSummary key={attempts} problems={attempts > 0 ? problems : []} />
      <h1>{t('review.title')}</h1>
      {note}
      {contests.map((contest, index) => (
        <section key={contest.id} className="reviewed">
          <header>
            <ElectionText as="h2" text={contest.title} />
            <Button variant="link" id={`change-${index}`} onClick={() => go(`change/${index}`)}>
              {t('review.change')}
              <span className="visually-hidden">: {say(contest.title)}</span>
            </Button>
          </header>
          <Summary contest={contest} choice={choiceIn(choices, contest)} />
        </section>
      ))}
      {!address.practice && <p className="before-sending">{consequence ?? t('review.final')}</p>}
      <div className="actions">
        <Button onClick={problems.length > 0 ? () => setAttempts(attempts + 1) : onSend}>
          {address.practice ? t('practice.finish') : t('review.send')}
        </Button>
      </div>
    </Frame>
  );
}
