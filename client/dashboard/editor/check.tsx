/** The checklist, the rehearsal, and the one step that cannot be undone. */
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { DRAFT_ROUTES } from '@tabella/shared/api/drafts';
import { definitionShape } from '@tabella/shared/election/definition';
import { roleOf } from '@tabella/shared/election/manifest';
import { inWords } from '@tabella/shared/election/zoned-time';
import { describeWeakness } from '@tabella/shared/format/safeguards';
import { traitsOf } from '@tabella/shared/format/schemes';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { textIn } from '@tabella/shared/text';
import { Choice, Notice } from '../../ui/index.ts';
import { call, useOversight } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { LongList } from '../parts/facts.tsx';
import { idFrom } from '../parts/ids.ts';
import { counted, languageName, listed, number } from '../parts/words.ts';
import { draftPath, electionPath } from '../paths.ts';
import { describeDelivery, describePaper, describeStruckOff } from '../status/terms.ts';
import { Item } from './checklist-item.tsx';
import { useEditing, type Editing } from './editing.ts';
import { MailCheck } from './mail-check.tsx';
import { OneOfficial, TWO_OFFICIALS } from './officials.tsx';
import { STEPS, type EditorStep } from './problems.ts';
import { guardiansIn } from './quorum.ts';
import { isRehearsed, Rehearsal } from './rehearsal.tsx';
import { deliveryOf, suiteSettingsOf, weaknessesIn } from './settings.ts';
import { SmallGroups } from './small-groups.tsx';
import { LostKeyWarning } from './trip-wires.tsx';
import { WeakSafeguards } from './weak-safeguards.tsx';

function summariesOf(editing: Editing): Record<Exclude<EditorStep, 'check'>, string> {
  const { draft, definition, roll, installation } = editing;
  const { languages, contests, styles, units, timeZone } = draft;
  const guardians = guardiansIn(installation);
  const { opensAt, closesAt } = definition ?? {};
  const { quorum } = suiteSettingsOf(editing);
  const security = definition && [
    `The suite ${definition.suite}, and ${quorum} of ${guardians} guardians to count.`,
    definition.secondFactor &&
      `Voters also need ${definition.secondFactor === 'sign-on' ? 'your sign-on' : 'their date of birth'}.`,
  ];
  const voters = roll && [
    `${counted(roll.voters, 'voter')}, ${number(roll.withEmail)} of them with an email address.`,
    describeDelivery(deliveryOf(editing)),
    describePaper(definitionShape.paper.safeParse(draft.settings.paper).data),
    describeStruckOff(draft.settings.keepStruckOff !== false),
  ];
  return {
    basics: `In ${listed(languages.map(languageName))}.`,
    contests: `${counted(contests.length, 'contest')}.`,
    voters: voters?.join(' ') ?? '',
    groups: `${styles.length > 1 ? `${styles.length} styles of ballot` : 'One ballot for all'}, and ${
      draft.settings.reportByUnit && units.length > 1
        ? `results for ${units.length} units beside the total`
        : 'one result'
    }.`,
    times: closesAt
      ? `Opens ${opensAt ? inWords(opensAt, timeZone) : 'when an official opens it'}. Closes ${inWords(closesAt, timeZone)}.`
      : '',
    security: security?.filter(Boolean).join(' ') ?? '',
  };
}

function Checklist({ rehearsed }: { rehearsed: boolean }): ReactNode {
  const editing = useEditing();
  const { session, problems, installation, twoOfficials } = editing;
  const weaknesses = weaknessesIn(editing);
  const audited = editing.definition && traitsOf(editing.definition).hasAuditors;
  const away = installation.parties
    .filter(({ id, name }) => name === null && (audited || roleOf(id) !== 'auditor'))
    .map(({ id }) => id);
  const { publicUrl } = installation;
  const local = publicUrl !== null && /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl).hostname);
  return (
    <ul className="checklist">
      {Object.entries(summariesOf(editing)).map(([step, summary]) => {
        const own = problems.filter((problem) => problem.step === step);
        return (
          <Item
            key={step}
            state={own.length > 0 ? 'open' : 'done'}
            name={<Link to={draftPath(session.id, step)}>{STEPS[step as EditorStep]}</Link>}
          >
            {own.length === 0 ? (
              summary
            ) : (
              <LongList items={own} className="plain faults">
                {({ page, field, place, message }) => (
                  <Link to={`${draftPath(session.id, page)}#${field}`}>
                    {place}: {message}
                  </Link>
                )}
              </LongList>
            )}
          </Item>
        );
      })}
      <Item state={weaknesses.length > 0 ? 'weak' : 'done'} name="Safeguards">
        {weaknesses.length > 0 ? <WeakSafeguards weaknesses={weaknesses} /> : 'None is weak.'}
      </Item>
      <Item state={twoOfficials ? 'done' : 'advised'} name="Second official">
        {twoOfficials ? TWO_OFFICIALS : <OneOfficial />}
      </Item>
      {Boolean(editing.roll?.withEmail) && <MailCheck />}
      <Item state={away.length > 0 ? 'open' : 'done'} name="Parties">
        {away.length > 0 ? `All must be running, and there is no answer from ${listed(away)}.` : 'All of them answer.'}
      </Item>
      {publicUrl && (
        <Item state={local ? 'advised' : 'done'} name="Address">
          Cards send voters to {publicUrl}.
          {local &&
            ' Only this machine can reach that. For voters elsewhere, have Tabella installed under a public address.'}
        </Item>
      )}
      <Item state={rehearsed ? 'done' : 'advised'} name="Rehearsal">
        {rehearsed
          ? 'A trial vote on this ballot was cast and counted.'
          : 'No trial vote on this ballot has been counted yet.'}
      </Item>
    </ul>
  );
}

function Create({ rehearsed }: { rehearsed: boolean }): ReactNode {
  const editing = useEditing();
  const { session, definition, roll } = editing;
  const weaknesses = weaknessesIn(editing);
  const navigate = useNavigate();
  const statements = [
    'I have read every question and name, in every language',
    `The roll of ${counted(roll?.voters ?? 0, 'voter')} is the right one`,
    ...(rehearsed ? [] : ['I want to go on without a rehearsal']),
  ];
  const run = async (form: FormData): Promise<void> => {
    if (form.getAll('checked').length < statements.length) fail('malformed', 'Tick each statement once it is true.');
    const { title, languages } = present(definition, 'a complete definition');
    const { revision: ofRoll } = present(roll, 'a roll');
    const election = idFrom(textIn(title, 'en', languages), ofRoll.slice(0, 6));
    await call(DRAFT_ROUTES.create, { draft: session.id }, { election, revision: await session.save(), roll: ofRoll });
    await navigate(electionPath(election), { replace: true });
  };
  return (
    <Confirm
      label="Create the election"
      variant={rehearsed ? 'primary' : 'secondary'}
      title="Create the election?"
      confirm="Yes, create it"
      run={run}
    >
      <p>
        The ballot goes on the public board, where <strong>it can never be changed or removed</strong>. No card goes out
        until you send it.
      </p>
      {weaknesses.length > 0 && (
        <Notice tone="warning" title="Its safeguards are weak">
          <p>{weaknesses.map(describeWeakness).join(' ')}</p>
        </Notice>
      )}
      <fieldset>
        <legend>Before you do</legend>
        {statements.map((statement) => (
          <Choice key={statement} type="checkbox" name="checked">
            {statement}
          </Choice>
        ))}
      </fieldset>
    </Confirm>
  );
}

export function Check({ now }: { now: number }): ReactNode {
  const editing = useEditing();
  const { problems, definition, rehearsal } = editing;
  const trial = useOversight(rehearsal).data;
  const rehearsed = isRehearsed(editing, trial);
  return (
    <>
      <Checklist rehearsed={rehearsed} />
      <SmallGroups />
      {definition && traitsOf(definition).needsEveryGuardian && <LostKeyWarning />}
      {definition?.opensAt && Date.parse(definition.opensAt) <= now && (
        <Notice tone="warning" title="The opening time has passed">
          <p>
            Voting will open as soon as the keys are made{editing.twoOfficials && ' and two officials have approved'},
            perhaps before anyone has a card.
          </p>
        </Notice>
      )}
      <Rehearsal trial={trial} />
      <h3>The real election</h3>
      <p>
        Until you create it, everything can change. Afterwards you can still add voters, replace cards and extend the
        time.
      </p>
      {problems.length === 0 ? (
        <Create rehearsed={rehearsed} />
      ) : (
        <p className="muted">First do what the checklist marks “To do”.</p>
      )}
    </>
  );
}
