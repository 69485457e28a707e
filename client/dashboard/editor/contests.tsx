import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { KINDS, type DraftContest, type Kind } from '@tabella/shared/drafts/draft';
import { rulesInForce, withKind } from '@tabella/shared/drafts/rules';
import { MAX_CONTESTS } from '@tabella/shared/election/definition';
import { at } from '@tabella/shared/lists';
import { Button, Choice, Field } from '../../ui/index.ts';
import { Confirm } from '../parts/confirm.tsx';
import { counted } from '../parts/words.ts';
import { draftPath } from '../paths.ts';
import { focusSoon, useEditing, useFields } from './editing.ts';
import { MoveButtons, PartError, SelectField, TextFields } from './fields.tsx';
import { KIND_WORDS, newContest, ruleWords } from './kinds.ts';
import { Lists, Options } from './options.tsx';
import { fieldId } from './problems.ts';

export const titleOf = (
  { title }: Pick<DraftContest, 'title'>,
  [language = '']: readonly string[],
  otherwise: string,
): string => title[language]?.trim() || otherwise;

function ContestRow({ contest, index }: { contest: DraftContest; index: number }): ReactNode {
  const { draft, session, problems, change } = useEditing();
  const page = `contests/${contest.id}`;
  const name = `contest ${index + 1}`;
  const title = titleOf(contest, draft.languages, `Contest ${index + 1}, without a title`);
  const candidates = contest.kind === 'list' ? contest.lists.flatMap((list) => list.candidates) : contest.candidates;
  const remove = async (): Promise<void> => {
    change((next) => {
      next.contests.splice(index, 1);
      for (const style of next.styles) style.contests = style.contests.filter((id) => id !== contest.id);
    });
    focusSoon(fieldId(['contests']));
  };
  return (
    <li>
      <div>
        <Link to={draftPath(session.id, page)}>
          <bdi>{title}</bdi>
        </Link>
        <p className="muted small">
          {KIND_WORDS[contest.kind].name}
          {contest.kind !== 'referendum' && ` · ${counted(candidates.length, 'candidate')}`}{' '}
          {problems.some((problem) => problem.page === page) && <span className="tag tag-warning">Unfinished</span>}
        </p>
      </div>
      <div className="option-tools">
        <MoveButtons path={['contests']} index={index} name={name} />
        <Confirm
          label={
            <>
              Remove <span className="visually-hidden">{name}</span>
            </>
          }
          variant="link"
          title={`Remove ${name}?`}
          confirm="Yes, remove it"
          danger
          run={remove}
        >
          <p>
            “<bdi>{title}</bdi>” is taken off the ballot, with all its texts and candidates.
          </p>
        </Confirm>
      </div>
    </li>
  );
}

export function Contests(): ReactNode {
  const { draft, session, change } = useEditing();
  const navigate = useNavigate();
  const [kind, setKind] = useState<Kind>('referendum');
  const add = (): void => {
    const contest = newContest(draft, kind);
    change((next) => {
      next.contests.push(contest);
      for (const style of next.styles) style.contests.push(contest.id);
    });
    void navigate(draftPath(session.id, `contests/${contest.id}`));
  };
  return (
    <>
      <p>A contest is one question, or one office to fill. Voters meet them in this order, one on each page.</p>
      <PartError path={['contests']} empty={draft.contests.length === 0} />
      <ol className="contest-rows">
        {draft.contests.map((contest, index) => (
          <ContestRow key={contest.id} {...{ contest, index }} />
        ))}
      </ol>
      <fieldset>
        <legend>Add a contest of this kind</legend>
        <div className="choice-grid choice-grid-wide">
          {KINDS.map((each) => (
            <Choice key={each} type="radio" name="kind" checked={kind === each} onChange={() => setKind(each)}>
              <strong>{KIND_WORDS[each].name}</strong> <span className="choice-note">{KIND_WORDS[each].note}</span>
            </Choice>
          ))}
        </div>
      </fieldset>
      <Button variant="secondary" disabled={draft.contests.length >= MAX_CONTESTS} onClick={add}>
        Add the contest
      </Button>
    </>
  );
}

function Rules({ index }: { index: number }): ReactNode {
  const { draft, change } = useEditing();
  const field = useFields();
  const contest = at(draft.contests, index);
  const unpeopled = contest.candidates.length + contest.lists.length === 0 && contest.kind !== 'referendum';
  return Object.entries(rulesInForce(contest)).map(([rule, value]) => {
    const { options, ...words } = ruleWords(contest.kind, rule);
    const set = (typed: string): void => change((next) => (at(next.contests, index).rules[rule] = typed));
    const props = { ...words, ...field(['contests', index, rule], value === '' || unpeopled), value };
    return options ? (
      <SelectField key={rule} {...props} options={options} onChange={set} />
    ) : (
      <Field
        key={rule}
        {...props}
        className="short"
        maxLength={20}
        autoComplete="off"
        onChange={({ target }) => set(target.value)}
      />
    );
  });
}

export function ContestForm({ index }: { index: number }): ReactNode {
  const { draft, change } = useEditing();
  const contest = at(draft.contests, index);
  const { kind } = contest;
  const path = ['contests', index];
  const setKind = (chosen: string): void =>
    change((next) => (next.contests[index] = withKind(contest, KINDS.find((each) => each === chosen) ?? kind)));
  return (
    <>
      <PartError path={path} />
      <SelectField
        label="Kind of contest"
        hint={KIND_WORDS[kind].note}
        value={kind}
        options={KINDS.map((each) => [each, KIND_WORDS[each].name])}
        onChange={setKind}
      />
      <TextFields path={[...path, 'title']} label={kind === 'referendum' ? 'Question' : 'Question or office'} />
      <TextFields
        path={[...path, 'description']}
        label="Explanation"
        hint="Optional. It stands under the question."
        long
      />
      {kind !== 'referendum' && (
        <>
          <h3>{kind === 'list' ? 'Lists' : 'Candidates'}</h3>
          {kind === 'list' ? (
            <Lists path={[...path, 'lists']} />
          ) : (
            <Options path={[...path, 'candidates']} noun="candidate" />
          )}
        </>
      )}
      {kind === 'majority-judgment' && (
        <>
          <h3>Grades, best first</h3>
          <Options path={[...path, 'grades']} noun="grade" />
        </>
      )}
      <h3>Rules</h3>
      <Rules index={index} />
    </>
  );
}
