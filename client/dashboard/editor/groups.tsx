/** Which groups on the roll get which contests, and which are counted together. */
import { useState, type ReactNode } from 'react';
import { freeId, MAX_PLACES, wordsOf, type Draft, type DraftPlace } from '@tabella/shared/drafts/draft';
import { numberIn } from '@tabella/shared/drafts/rules';
import { placesIn } from '@tabella/shared/drafts/to-definition';
import { definitionShape, placeOfGroup } from '@tabella/shared/election/definition';
import { traitsOf } from '@tabella/shared/format/schemes';
import { groupKey } from '@tabella/shared/format/terms';
import { at } from '@tabella/shared/lists';
import { Button, Choice, Field } from '../../ui/index.ts';
import { LongList } from '../parts/facts.tsx';
import { SelectField } from '../parts/select-field.tsx';
import { counted } from '../parts/words.ts';
import { focusSoon, titleOf, useEditing, useFields } from './editing.ts';
import { PartError, RemoveButton, TextFields } from './fields.tsx';
import { fieldId } from './problems.ts';
import { groupingOf } from './settings.ts';
import { SmallGroups } from './small-groups.tsx';
import { WeakSetting } from './weak-safeguards.tsx';

type Kind = 'styles' | 'units';
const NOUNS = { styles: 'style', units: 'unit' } as const;

function addPlace(draft: Draft, kind: Kind, group?: string): void {
  const stem =
    wordsOf(group ?? '')
      .join('-')
      .slice(0, 40) || NOUNS[kind];
  draft[kind].push({
    id: freeId(stem, new Set(draft[kind].map(({ id }) => id))),
    name: group ? { [at(draft.languages, 0)]: group } : {},
    groups: group ? [group] : [],
    contests: kind === 'styles' ? draft.contests.map(({ id }) => id) : [],
  });
}

function StyleContests({ style, index }: { style: DraftPlace; index: number }): ReactNode {
  const { draft, change } = useEditing();
  const toggle = (id: string, on: boolean): void =>
    change((next) => {
      const wanted = next.contests.filter((each) => (each.id === id ? on : style.contests.includes(each.id)));
      at(next.styles, index).contests = wanted.map((each) => each.id);
    });
  return (
    <fieldset>
      <legend>Contests of style {index + 1}</legend>
      <PartError path={['styles', index, 'contests']} />
      {draft.contests.map((contest, number) => (
        <Choice
          key={contest.id}
          type="checkbox"
          checked={style.contests.includes(contest.id)}
          onChange={({ target }) => toggle(contest.id, target.checked)}
        >
          <bdi>{titleOf(contest, draft.languages, `Contest ${number + 1}`)}</bdi>
        </Choice>
      ))}
    </fieldset>
  );
}

function Places({ kind }: { kind: Kind }): ReactNode {
  const { draft, roll, change } = useEditing();
  const noun = NOUNS[kind];
  const groups = [
    ...new Map(roll?.groups.filter(({ group }) => group).map(({ group }) => [groupKey(group), group])).values(),
  ];
  const focusName = (index: number): void => focusSoon(fieldId([kind, index, 'name', at(draft.languages, 0)]));
  const add = (named: readonly (string | undefined)[]): void => {
    change((next) => named.forEach((group) => addPlace(next, kind, group)));
    focusName(draft[kind].length);
  };
  return (
    <>
      <PartError path={[kind]} />
      {draft[kind].map((place, index) => (
        <div key={place.id} className="panel place">
          <TextFields
            path={[kind, index, 'name']}
            label={`Name of ${noun} ${index + 1}`}
            hint={index === 0 && draft.languages.length > 1 ? 'Translate it only if it differs.' : ''}
          />
          {kind === 'styles' && <StyleContests style={place} index={index} />}
          <RemoveButton path={[kind]} index={index} name={`${noun} ${index + 1}`} />
        </div>
      ))}
      <div className="actions">
        {draft[kind].length === 0 && groups.length > 1 && groups.length <= MAX_PLACES && (
          <Button variant="secondary" className="button-small" onClick={() => add(groups)}>
            Make a {noun} for each group
          </Button>
        )}
        <Button
          variant="secondary"
          className="button-small"
          disabled={draft[kind].length >= MAX_PLACES}
          onClick={() => add([undefined])}
        >
          Add a {noun}
        </Button>
      </div>
    </>
  );
}

function GroupRow({ group, voters }: { group: string; voters: number }): ReactNode {
  const { draft, change } = useEditing();
  const found = placeOfGroup(placesIn(draft), group);
  const assign = (kind: Kind, id: string): void =>
    change((next) => {
      for (const place of next[kind]) {
        place.groups = place.groups.filter((listed) => groupKey(listed) !== groupKey(group));
        if (place.id === id) place.groups.push(group);
      }
    });
  const select = (kind: Kind): ReactNode => {
    const noun = NOUNS[kind];
    const options = draft[kind].map(
      ({ id, name }, index) => [id, name[at(draft.languages, 0)] || `${noun} ${index + 1}`] as const,
    );
    return (
      <SelectField
        key={kind}
        label={
          <>
            {kind === 'styles' ? 'Style' : 'Unit'} <span className="visually-hidden">of {group}</span>
          </>
        }
        value={found[noun] ?? ''}
        options={found[noun] ? options : [['', 'Choose one'], ...options]}
        onChange={(id) => assign(kind, id)}
      />
    );
  };
  return (
    <>
      <p>
        <strong dir="auto">{group || 'Without a group'}</strong>{' '}
        <span className="choice-note">{counted(voters, 'voter')}</span>
      </p>
      {group && (['styles', 'units'] as const).filter((kind) => draft[kind].length > 1).map(select)}
    </>
  );
}

function Assignment(): ReactNode {
  const { draft, roll, change } = useEditing();
  const [typed, setTyped] = useState('');
  const onRoll = new Set(roll?.groups.map(({ group }) => groupKey(group)));
  const listed = new Set([...draft.styles, ...draft.units].flatMap(({ groups }) => groups));
  const groups = [
    ...(roll?.groups ?? []),
    ...[...listed].filter((group) => !onRoll.has(groupKey(group))).map((group) => ({ group, voters: 0 })),
  ];
  const add = (): void => {
    const known = groups.some(({ group }) => groupKey(group) === groupKey(typed));
    if (typed.trim() && !known)
      change((next) => [next.styles[0], next.units[0]].forEach((place) => place?.groups.push(typed.trim())));
    setTyped('');
  };
  return (
    <>
      <h3>Where each group belongs</h3>
      <PartError path={['groups']} />
      <LongList items={groups} className="group-rows">
        {(row) => <GroupRow key={row.group} {...row} />}
      </LongList>
      <details>
        <summary>A group that is not on the roll yet</summary>
        <Field
          label="Name of the group"
          hint="Late voters can join only a group that has a place."
          maxLength={254}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button variant="secondary" onClick={add}>
          Add the group
        </Button>
      </details>
    </>
  );
}

export function Groups(): ReactNode {
  const { draft, change } = useEditing();
  const field = useFields();
  const { reportByUnit, minimumListSize = definitionShape.minimumListSize.parse(undefined) } = draft.settings;
  const pools = traitsOf(groupingOf(draft)).poolsUnits;
  return (
    <>
      <p>If everyone gets the same ballot and there is one result, there is nothing to do here.</p>
      <SmallGroups />
      <h3>Styles of ballot</h3>
      <p className="hint">
        For contests that only some may vote in, such as a faculty’s own dean.
        {pools &&
          ' It is often simpler to say who may vote on each contest’s own page. If you do both, both must hold.'}
      </p>
      <Places kind="styles" />
      <h3>Reporting units</h3>
      <p className="hint">For results by faculty, branch or ward, beside the total.</p>
      <Places kind="units" />
      {(draft.units.length > 1 || reportByUnit === true) && (
        <Choice
          type="checkbox"
          checked={reportByUnit === true}
          onChange={({ target }) => change((next) => (next.settings.reportByUnit = target.checked))}
        >
          Publish a result for each unit
        </Choice>
      )}
      {(draft.styles.length > 1 || draft.units.length > 1) && <Assignment />}
      <h3>Small counts</h3>
      <Field
        label="Fewest ballots that are decrypted without asking"
        hint={`With fewer, ${pools ? 'a unit is counted together with another, and a contest is' : 'the ballots of a style or unit are'} opened only with consent, or withheld.`}
        className="short"
        inputMode="numeric"
        maxLength={20}
        {...field(['minimumListSize'])}
        value={String(minimumListSize)}
        onChange={({ target }) => change((next) => (next.settings.minimumListSize = numberIn(target.value)))}
      />
      <WeakSetting setting="minimumListSize" />
    </>
  );
}
