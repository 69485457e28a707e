/** Two officials are no choice: they are required wherever two exist. */
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Button } from '../../ui/index.ts';
import { useMay } from '../api.ts';
import { settingsPath } from '../paths.ts';
import { useEditing } from './editing.ts';
import { PartError } from './fields.tsx';

export const TWO_OFFICIALS =
  'Handing out cards or letters, changing the roll, opening, extending or closing early, each decision in the count, and publishing take two officials: one asks, and another approves.';

export function OneOfficial(): ReactNode {
  const mayInvite = useMay('administrator');
  return (
    <p>
      You are the only official, so voters must trust you alone: nobody approves how you change the roll, handle what is
      printed, or settle the result.{' '}
      {mayInvite ? (
        <Link to={settingsPath('accounts')}>Invite a second official</Link>
      ) : (
        'Have an administrator invite a second official'
      )}
      . Once they have signed in, each of these takes you both.
    </p>
  );
}

export function Officials(): ReactNode {
  const { draft, twoOfficials, change } = useEditing();
  return (
    <>
      <h3>Officials</h3>
      <PartError path={['twoOfficials']} />
      {twoOfficials ? <p>{TWO_OFFICIALS} No official can switch that off.</p> : <OneOfficial />}
      {!twoOfficials && draft.settings.twoOfficials === true && (
        <Button variant="secondary" onClick={() => change((next) => delete next.settings.twoOfficials)}>
          Do without a second official
        </Button>
      )}
    </>
  );
}
