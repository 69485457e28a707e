/** Two officials are no choice: they are required wherever two exist. */
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Button } from '../../ui/index.ts';
import { useMay } from '../api.ts';
import { settingsPath } from '../paths.ts';
import { useEditing } from './editing.ts';
import { PartError } from './fields.tsx';

export const TWO_OFFICIALS =
  'Whatever can change the outcome takes two officials: one asks, and another approves on the election’s page.';

export function OneOfficial(): ReactNode {
  const mayInvite = useMay('administrator');
  return (
    <p>
      You are the only official, so nobody approves what you do. You alone can issue cards, strike off voters, settle
      ties and publish the result, and that stays so for this election.{' '}
      {mayInvite ? (
        <Link to={settingsPath('accounts')}>Invite a second official</Link>
      ) : (
        'Have an administrator invite a second official'
      )}
      , and let them sign in before you create it.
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
