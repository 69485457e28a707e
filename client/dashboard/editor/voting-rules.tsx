/** How cards reach voters, whether they may vote on paper or by proxy, and who counts among the eligible. */
import type { ReactNode } from 'react';
import { numberIn } from '@tabella/shared/drafts/rules';
import { castingOf } from '@tabella/shared/format/schemes';
import { Choice, Field } from '../../ui/index.ts';
import { counted } from '../parts/words.ts';
import { useEditing, useFields } from './editing.ts';
import { PartError } from './fields.tsx';
import { deliveryOf, groupingOf } from './settings.ts';
import { WeakSetting } from './weak-safeguards.tsx';

export function CardDelivery(): ReactNode {
  const editing = useEditing();
  const hasCodes = castingOf(groupingOf(editing.draft)) === 'return-codes';
  const choices = [
    [
      'print',
      'Printed only',
      `The safest. No card can be emailed, not even a replacement.${hasCodes ? ' The codes on a printed card expose a device that changes a vote.' : ''}`,
    ],
    [
      'email',
      'Emailed or printed',
      `Whoever can read a voter’s email can vote with their card.${hasCodes ? ' A device that shows the email knows the card’s return codes, and could change the vote unnoticed.' : ''} The public record says that cards may have been emailed.`,
    ],
  ] as const;
  return (
    <fieldset>
      <legend>How voters get their cards</legend>
      <PartError path={['delivery']} />
      {choices.map(([delivery, name, note]) => (
        <Choice
          key={delivery}
          type="radio"
          name="delivery"
          checked={deliveryOf(editing) === delivery}
          onChange={() => editing.change((next) => (next.settings.delivery = delivery))}
        >
          <strong>{name}</strong> <span className="choice-note">{note}</span>
        </Choice>
      ))}
    </fieldset>
  );
}

function PaperVotes(): ReactNode {
  const { draft, change } = useEditing();
  const field = useFields();
  const { paper } = draft.settings;
  const withoutCard = paper && typeof paper === 'object' && 'withoutCard' in paper ? paper.withoutCard : 0;
  const allow = (allowed: boolean): void =>
    change((next) => {
      if (allowed) next.settings.paper = { withoutCard: 0 };
      else delete next.settings.paper;
    });
  return (
    <fieldset>
      <legend>Votes on paper</legend>
      <PartError path={['paper']} />
      <Choice type="checkbox" checked={paper !== undefined} onChange={({ target }) => allow(target.checked)}>
        <strong>Also take votes on paper</strong>{' '}
        <span className="choice-note">
          You check each envelope against the roll, so that nobody votes twice, and enter the paper votes after the
          count: totals, or whole ballots where voters rank or give stars. No proof covers those. You cannot switch this
          on once the election is created.
        </span>
      </Choice>
      {paper !== undefined && (
        <Field
          label="Most paper voters who never had a card"
          hint="Such as members who join at the meeting. Keep it low: officials can add this many votes on their word alone."
          className="short"
          inputMode="numeric"
          maxLength={20}
          {...field(['paper', 'withoutCard'])}
          value={String(withoutCard)}
          onChange={({ target }) => change((next) => (next.settings.paper = { withoutCard: numberIn(target.value) }))}
        />
      )}
      <WeakSetting setting="paper" />
    </fieldset>
  );
}

const USUAL_CAP = 2;

function Proxies(): ReactNode {
  const { draft, roll, change } = useEditing();
  const field = useFields();
  const { proxies } = draft.settings;
  const cap = proxies && typeof proxies === 'object' && 'cap' in proxies ? proxies.cap : '';
  const allow = (allowed: boolean): void =>
    change((next) => {
      if (allowed) next.settings.proxies = { cap: USUAL_CAP };
      else delete next.settings.proxies;
    });
  return (
    <fieldset>
      <legend>Proxies</legend>
      <PartError path={['proxies']} />
      <Choice type="checkbox" checked={proxies !== undefined} onChange={({ target }) => allow(target.checked)}>
        <strong>Allow voting by proxy</strong>{' '}
        <span className="choice-note">
          A proxy is a voter on the roll who casts someone else’s ballot too, and so decides and knows that vote.
          {roll?.withProxy ? ` The roll names a proxy for ${counted(roll.withProxy, 'voter')}.` : ''} You cannot switch
          this on once the election is created.
        </span>
      </Choice>
      {proxies !== undefined && (
        <Field
          label="Most voters that one proxy may vote for"
          hint="Besides their own vote. Your rules or the law may set this."
          className="short"
          inputMode="numeric"
          maxLength={20}
          {...field(['proxies', 'cap'])}
          value={String(cap)}
          onChange={({ target }) => change((next) => (next.settings.proxies = { cap: numberIn(target.value) }))}
        />
      )}
    </fieldset>
  );
}

const STRUCK_OFF = [
  [true, 'They still count as eligible', 'Recommended. Striking off then helps no vote reach a quorum or a majority.'],
  [
    false,
    'They no longer count',
    'Only if your rules demand it: by striking off those who stay away, officials could make a vote pass.',
  ],
] as const;

function StruckOff(): ReactNode {
  const { draft, change } = useEditing();
  return (
    <fieldset>
      <legend>If voters are struck off after voting has opened</legend>
      <PartError path={['keepStruckOff']} />
      {STRUCK_OFF.map(([keep, name, note]) => (
        <Choice
          key={name}
          type="radio"
          name="struck-off"
          checked={(draft.settings.keepStruckOff !== false) === keep}
          onChange={() => change((next) => (next.settings.keepStruckOff = keep))}
        >
          <strong>{name}</strong> <span className="choice-note">{note}</span>
        </Choice>
      ))}
      <WeakSetting setting="keepStruckOff" />
    </fieldset>
  );
}

export function VotingRules(): ReactNode {
  return (
    <>
      <h3>Special cases</h3>
      <Proxies />
      <PaperVotes />
      <StruckOff />
    </>
  );
}
