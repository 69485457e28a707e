/** Choose one, choose up to k, and approval. */
import { Fragment, useState, type ReactNode } from 'react';
import { mostChoices, type Approval, type Choose, type ChooseChoice } from '@tabella/shared/contests/choose';
import { range } from '@tabella/shared/lists';
import { Choice, Field } from '../../ui/index.ts';
import { writeInFaults } from '../choices.ts';
import { BLANK, OptionLabel } from '../labels.tsx';
import { useT } from '../messages/index.ts';
import { CandidateName, Options, Refused, Rule, Tally, useSearch, type InputProps } from './parts.tsx';

/** The id of the first write-in at fault, for the page's list of problems. */
export const FAULTY_WRITE_IN_ID = 'faulty-write-in';

/** One for each write-in that the contest offers; null while it is not ticked. */
type Texts = readonly (string | null)[];
const typedOf = (texts: Texts): string[] => texts.filter((text) => text !== null);

function WriteInField({
  texts,
  index,
  checked,
  onType,
}: {
  texts: Texts;
  index: number;
  checked: boolean;
  onType: (text: string) => void;
}): ReactNode {
  const t = useT();
  const faults = writeInFaults(typedOf(texts));
  const position = typedOf(texts.slice(0, index)).length;
  const fault = faults[position];
  return (
    <div className="revealed" dir="ltr">
      <Field
        id={faults.findIndex(Boolean) === position ? FAULTY_WRITE_IN_ID : undefined}
        label={texts.length > 1 ? t('writeIn.numbered', { number: index + 1 }) : t('writeIn.label')}
        hint={t('writeIn.hint')}
        error={fault && (checked || fault === 'long') ? t(`writeIn.${fault}`) : undefined}
        value={texts[index] ?? ''}
        onChange={(event) => onType(event.target.value)}
        dir="auto"
        autoComplete="off"
        // Some browsers send what they check to their makers.
        spellCheck={false}
      />
    </div>
  );
}

function ChooseRule({ contest }: { contest: Choose | Approval }): ReactNode {
  const t = useT();
  const most = mostChoices(contest);
  const single = most === 1;
  return (
    <Rule>
      {single ? t('choose.one') : contest.kind === 'approval' ? t('choose.any') : t('choose.upTo', { most })}{' '}
      <span className="muted">
        {contest.seats > 1 && t('contest.seats', { count: contest.seats })} {!single && t('contest.blankHint')}
      </span>
    </Rule>
  );
}

/** `checked`: the voter has tried to go on, so an unfinished write-in is now a fault. */
export function ChooseInput({
  contest,
  choice,
  onChange,
  checked,
}: InputProps<Choose | Approval, ChooseChoice> & { checked: boolean }): ReactNode {
  const t = useT();
  const search = useSearch(contest.candidates);
  const [texts, setTexts] = useState<Texts>(() =>
    range(contest.writeIns).map((index) => choice?.writeIns?.[index] ?? null),
  );
  const [refused, setRefused] = useState<string | number>();
  const chosen = choice?.candidates ?? [];
  const most = mostChoices(contest);
  const used = chosen.length + typedOf(texts).length;
  const single = most === 1;
  const control = { type: single ? 'radio' : 'checkbox', name: 'candidate' } as const;
  const noTexts = texts.map(() => null);

  const change = (candidates: readonly string[], nextTexts: Texts, by?: string | number): void => {
    const fits = candidates.length + typedOf(nextTexts).length <= most;
    setRefused(fits ? undefined : by);
    if (!fits) return;
    setTexts(nextTexts);
    onChange({ kind: contest.kind, candidates, writeIns: typedOf(nextTexts) });
  };
  const toggle = (id: string): void => {
    if (single) change([id], noTexts);
    else change(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id], texts, id);
  };
  const refusal = <Refused>{t('choose.full', { most })}</Refused>;

  return (
    <>
      <ChooseRule contest={contest} />
      {search.box}
      {!single && (
        <Tally
          used={used}
          most={most}
          text={
            contest.kind === 'approval'
              ? t('choose.approved', { used })
              : t('choose.tally', { used, most, left: most - used })
          }
        />
      )}
      <Options>
        {contest.candidates.filter(search.finds).map((candidate) => (
          <Fragment key={candidate.id}>
            <Choice {...control} checked={chosen.includes(candidate.id)} onChange={() => toggle(candidate.id)}>
              <CandidateName candidate={candidate} />
            </Choice>
            {refused === candidate.id && refusal}
          </Fragment>
        ))}
        {texts.map((text, index) => (
          <Fragment key={index}>
            <Choice
              {...control}
              checked={text !== null}
              onChange={() => change(single ? [] : chosen, texts.with(index, text === null ? '' : null), index)}
            >
              <span className="name">
                <OptionLabel label={{ type: 'write-in', number: texts.length > 1 ? index + 1 : null }} />
              </span>
            </Choice>
            {refused === index && refusal}
            {text !== null && (
              <WriteInField
                texts={texts}
                index={index}
                checked={checked}
                onType={(typed) => change(chosen, texts.with(index, typed))}
              />
            )}
          </Fragment>
        ))}
        {single && (
          <Choice {...control} checked={choice !== undefined && used === 0} onChange={() => change([], noTexts)}>
            <span className="name">
              <OptionLabel label={BLANK} />
            </span>
          </Choice>
        )}
      </Options>
    </>
  );
}
