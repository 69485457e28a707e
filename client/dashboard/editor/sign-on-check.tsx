import type { ReactNode } from 'react';
import { useMay } from '../api.ts';
import { useEditing, useFields } from './editing.ts';
import { PartError } from './fields.tsx';
import { SettingsLink } from './settings-link.tsx';

export function SignOnCheck(): ReactNode {
  const { signOn } = useEditing();
  const { error } = useFields()(['signOn']);
  const maySet = useMay('administrator');
  return (
    <>
      <h3>Your organisation’s sign-on</h3>
      <PartError path={['signOn']} />
      {signOn?.obstacle ? (
        <p>
          {maySet ? (
            <SettingsLink page="voting-sign-on">Set up voting by sign-on</SettingsLink>
          ) : (
            'An administrator sets it up, under Settings.'
          )}
        </p>
      ) : (
        !error && (
          <p>
            It is ready. Voters are recognised by their {signOn?.rollColumn === 'id' ? 'id' : 'email address'} on the
            roll.
          </p>
        )
      )}
    </>
  );
}
