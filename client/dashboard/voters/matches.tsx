/** Late voters who may be on the roll already, and what the official says about each. */
import type { ReactNode } from 'react';
import type { RollMatch } from '@tabella/shared/api/voters';
import type { Manifest } from '@tabella/shared/election/manifest';
import { allowsReinstating } from '@tabella/shared/election/roll-rules';
import { Button, Choice } from '../../ui/index.ts';
import { LongList } from '../parts/facts.tsx';
import { counted, listed as inWords } from '../parts/words.ts';
import { cardWord } from '../status/terms.ts';
import type { MatchDecision, Decisions } from './late-change.ts';
import { nameOf, STANDINGS } from './voter-table.tsx';

const TRAITS = { id: 'id', address: 'address', name: 'name' };

export function MatchedVoters({ listed }: Pick<RollMatch, 'listed'>): ReactNode {
  return (
    <ul>
      {listed.map((voter) => (
        <li key={voter.id}>
          <bdi>{[nameOf(voter), voter.name && voter.email, voter.group].filter(Boolean).join(', ')}</bdi>, with the id{' '}
          <bdi>{voter.id}</bdi>: <strong>{STANDINGS[voter.standing][0].toLowerCase()}</strong>. The same{' '}
          {inWords(voter.by.map((trait) => TRAITS[trait]))}.
        </li>
      ))}
    </ul>
  );
}

interface Props {
  manifest: Manifest;
  matches: readonly RollMatch[];
  decisions: Decisions;
  onDecide(decisions: Decisions): void;
}

function Match({ manifest, match, decisions, onDecide }: Omit<Props, 'matches'> & { match: RollMatch }): ReactNode {
  const { voter, listed } = match;
  const option = (decision: MatchDecision) => ({
    type: 'radio' as const,
    name: `match-${voter.id}`,
    checked: decisions.get(voter.id) === decision,
    onChange: () => onDecide(new Map(decisions).set(voter.id, decision)),
  });
  const struckOff = listed.filter(({ standing }) => standing === 'struck-off');
  return (
    <fieldset className="panel">
      <legend>
        <bdi>{[nameOf(voter), voter.name && voter.email].filter(Boolean).join(', ')}</bdi> resembles
      </legend>
      <MatchedVoters listed={listed} />
      <Choice {...option('leave-out')}>The same person: leave them out</Choice>
      {allowsReinstating(manifest) &&
        struckOff.map((other) => (
          <Choice key={other.id} {...option(`reinstate ${other.id}`)}>
            The same person: reinstate <bdi>{nameOf(other)}</bdi> as they are on the roll
          </Choice>
        ))}
      {listed.some(({ id }) => id === voter.id) ? (
        <p className="hint">Another person would need another id in your list.</p>
      ) : (
        <Choice {...option('add')}>
          {struckOff.length > 0 && !allowsReinstating(manifest)
            ? 'Another person, or struck off by mistake: add them to the roll'
            : 'Another person: add them to the roll'}
        </Choice>
      )}
    </fieldset>
  );
}

export function Matches({ matches, ...props }: Props): ReactNode {
  if (matches.length === 0) return null;
  const { decisions, onDecide } = props;
  const undecided = matches.filter(({ voter }) => !decisions.has(voter.id));
  const leaveOut = (): void =>
    onDecide(new Map([...decisions, ...undecided.map(({ voter }) => [voter.id, 'leave-out'] as const)]));
  return (
    <section className="matches" aria-labelledby="matches">
      <h2 id="matches" tabIndex={-1}>
        {counted(matches.length, 'voter')} may be on the roll already
      </h2>
      <p>
        Whoever is on the roll twice has two votes. If someone has lost their {cardWord(props.manifest)}, replace it in
        the list of voters.
      </p>
      <LongList className="plain" items={matches}>
        {(match) => <Match key={match.voter.id} {...props} match={match} />}
      </LongList>
      {matches.length > 1 && (
        <p>
          <Button variant="link" disabled={undecided.length === 0} onClick={leaveOut}>
            Leave out all that are undecided
          </Button>
        </p>
      )}
    </section>
  );
}
