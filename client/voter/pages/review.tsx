import { useState, type ReactNode } from 'react';
import { fieldsOf, marksOf, type Choice, type Contest } from '@tabella/shared/contests/contest';
import { mostChoices } from '@tabella/shared/contests/choose';
import type { Marks } from '@tabella/shared/contests/kind';
import { describeFields } from '@tabella/shared/contests/labels';
import type { List } from '@tabella/shared/contests/list';
import { at } from '@tabella/shared/lists';
import { isRefusal } from '@tabella/shared/refusal';
import { Button, ElectionText, ErrorSummary, useElectionText } from '../../ui/index.ts';
import { address } from '../address.ts';
import { choiceIn, faultIn, type Choices } from '../choices.ts';
import { Frame } from '../frame.tsx';
import { FieldHeading, OptionLabel, useElectionDirection } from '../labels.tsx';
import { useT } from '../messages/index.ts';
import type { Go } from '../places.ts';

function ListSummary({ contest, marks }: { contest: List; marks: Marks }): ReactNode {
  const t = useT();
  const [lists = [], candidates = []] = fieldsOf(contest).map(({ options }, field) =>
    at(marks.fields, field)
      .map((position) => at(options, position))
      .flatMap((option) => (option.type === 'named' ? [option.id] : [])),
  );
  const named = contest.lists.find(({ id }) => lists.includes(id));
  const unused = contest.seats - candidates.length;
  return (
    <>
      <ul className="picks" dir={useElectionDirection()}>
        <li className="pick-list">
          <span className="muted">
            <FieldHeading heading={{ type: 'list' }} />
          </span>
          <strong>{named ? <ElectionText text={named.name} /> : <OptionLabel label={{ type: 'no-list' }} />}</strong>
        </li>
        {contest.lists.flatMap((list) =>
          list.candidates.map(({ id, name }) => {
            const count = candidates.filter((other) => other === id).length;
            return (
              count > 0 && (
                <li key={id}>
                  <span>
                    <ElectionText className="name" text={name} />{' '}
                    {list !== named && <ElectionText className="about" text={list.name} />}
                  </span>
                  {count > 1 && (
                    <span className="tag" dir="ltr">
                      {t('list.votes', { count })}
                    </span>
                  )}
                </li>
              )
            );
          }),
        )}
      </ul>
      {unused > 0 && (
        <p className="hint">{t(named ? 'review.unusedToList' : 'review.unusedLost', { count: unused })}</p>
      )}
    </>
  );
}

function Picks({ contest, marks }: { contest: Contest; marks: Marks }): ReactNode {
  const t = useT();
  const picks = describeFields(contest).flatMap(({ heading, options }, field) =>
    at(marks.fields, field)
      .map((option) => ({ heading, label: at(options, option) }))
      .filter(({ label }) => label.type !== 'blank' || heading?.type === 'candidate'),
  );
  const unused = contest.kind === 'choose' ? mostChoices(contest) - picks.length : 0;
  return (
    <>
      <ul className="picks" dir={useElectionDirection()}>
        {picks.map(({ heading, label }, index) => (
          <li key={index} className={heading ? `pick-${heading.type}` : undefined}>
            {heading && (
              <span className={heading.type === 'rank' ? 'muted' : undefined}>
                <FieldHeading heading={heading} />
              </span>
            )}
            <span className="name">
              <OptionLabel label={label} />
              {label.type === 'write-in' && marks.writeIns.length > 0 && (
                <>
                  : <bdi>{marks.writeIns[(label.number ?? 1) - 1]}</bdi>
                </>
              )}
            </span>
          </li>
        ))}
      </ul>
      {unused > 0 && <p className="hint">{t('review.unused', { count: unused })}</p>}
    </>
  );
}

/** Read from the marks, which are what is encrypted. */
export function MarksSummary({ contest, marks }: { contest: Contest; marks: Marks }): ReactNode {
  const t = useT();
  const blank = describeFields(contest).every(({ options }, field) =>
    at(marks.fields, field).every((option) => ['blank', 'no-list'].includes(at(options, option).type)),
  );
  if (blank) return <p className="name">{t('review.blank')}</p>;
  return contest.kind === 'list' ? (
    <ListSummary contest={contest} marks={marks} />
  ) : (
    <Picks contest={contest} marks={marks} />
  );
}

function Summary({ contest, choice }: { contest: Contest; choice: Choice | undefined }): ReactNode {
  const t = useT();
  if (!choice) return <p className="skipped">{t('review.skipped')}</p>;
  const marks = marksOf(contest, choice);
  if (isRefusal(marks)) return <p className="field-error">{t(`writeIn.${faultIn(choice) ?? 'empty'}`)}</p>;
  return <MarksSummary contest={contest} marks={marks} />;
}

interface Props {
  contests: readonly Contest[];
  choices: Choices;
  go: Go;
  onSend: () => void;
}

export function ReviewPage({ contests, choices, go, onSend }: Props): ReactNode {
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
      {!address.practice && <p className="before-sending">{t('review.final')}</p>}
      <div className="actions">
        <Button onClick={problems.length > 0 ? () => setAttempts(attempts + 1) : onSend}>
          {address.practice ? t('practice.finish') : t('review.send')}
        </Button>
      </div>
    </Frame>
  );
}
