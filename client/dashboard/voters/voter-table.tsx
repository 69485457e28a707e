import type { ReactNode } from 'react';
import type { LetterState, ListedVoter, VoterStatus } from '@tabella/shared/api/voters';
import { useDates } from '../../ui/index.ts';
import { counted, listed } from '../parts/words.ts';

export const STANDINGS: Record<VoterStatus, [text: string, tone: string]> = {
  voted: ['Voted', 'success'],
  'not-voted': ['Not voted', 'neutral'],
  paper: ['Voted on paper', 'info'],
  'struck-off': ['Struck off', 'error'],
  changing: ['Under way', 'warning'],
  'no-card': ['Cannot vote', 'error'],
};

const LETTERS: Record<LetterState, string> = {
  waiting: 'Email waiting',
  retrying: 'Email delayed',
  sent: 'Emailed',
  outbox: 'Email in the outbox',
  failed: 'Email failed',
  dropped: 'Email not needed',
};

export const nameOf = ({ name, email, id }: Pick<ListedVoter, 'name' | 'email' | 'id'>): string => name || email || id;

function Card({ voter: { letter, replaced }, timeZone }: { voter: ListedVoter; timeZone: string }): ReactNode {
  const date = useDates(timeZone);
  const isTrouble = letter?.state === 'failed' || letter?.state === 'retrying';
  return (
    <>
      {letter && <span className={isTrouble ? 'trouble' : undefined}>{LETTERS[letter.state]}</span>}
      {letter?.state === 'sent' && letter.at && <small>{date(letter.at)}</small>}
      {isTrouble && <small>{letter.reason}</small>}
      {replaced > 0 && <small>Replaced {replaced === 1 ? 'once' : counted(replaced, 'time')}</small>}
    </>
  );
}

interface Props {
  voters: readonly ListedVoter[];
  timeZone: string;
  /** Of the column on delivery. */
  heading: string;
  /** Undefined once the roll can no longer change. */
  selection: { has(id: string): boolean; set(voter: ListedVoter, selected: boolean): void } | undefined;
}

export function VoterTable({ voters, timeZone, heading, selection }: Props): ReactNode {
  return (
    <table className="voter-table">
      <caption className="visually-hidden">Voters</caption>
      <thead>
        <tr>
          <th scope="col">Voter</th>
          <th scope="col">Vote</th>
          <th scope="col">{heading}</th>
        </tr>
      </thead>
      <tbody>
        {voters.map((voter) => {
          const [text, tone] = STANDINGS[voter.standing];
          const Who = selection ? 'label' : 'div';
          const details = [
            voter.name && voter.email,
            voter.postal?.join(', '),
            voter.group,
            nameOf(voter) !== voter.id && `Id ${voter.id}`,
          ];
          return (
            <tr key={voter.id}>
              <th scope="row">
                <Who className="who">
                  {selection && (
                    <input
                      type="checkbox"
                      checked={selection.has(voter.id)}
                      onChange={({ target }) => selection.set(voter, target.checked)}
                    />
                  )}
                  <span>
                    <bdi>{nameOf(voter)}</bdi> <small dir="auto">{details.filter(Boolean).join(' · ')}</small>
                  </span>
                </Who>
              </th>
              <td>
                <span className={`tag tag-${tone}`}>{text}</span>
                {voter.proxy && (
                  <small>
                    By proxy: <bdi>{voter.proxy.name}</bdi>
                  </small>
                )}
                {voter.proxyFor && (
                  <small>
                    Proxy of <bdi>{listed(voter.proxyFor)}</bdi>
                  </small>
                )}
                {voter.standing === 'struck-off' && voter.eligible && <small>Still counts as eligible</small>}
              </td>
              <td>
                <Card voter={voter} timeZone={timeZone} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
