import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { ACCOUNT_ROUTES, MAX_NAME_LENGTH } from '@tabella/shared/api/account';
import { Field } from '../../ui/index.ts';
import { call } from '../api.ts';
import { Shell } from '../parts/shell.tsx';
import { FirstPassword } from './first-password.tsx';
import { textOf } from './forms.tsx';
import { PlainHttpWarning } from './sign-in.tsx';

export function NeedsSetUp(): ReactNode {
  return (
    <Shell title="Set up the dashboard" narrow>
      <span className="caption">Dashboard for officials</span>
      <h1>There is no account yet</h1>
      <p>
        When Tabella started, it printed a set-up link in the terminal. Open that whole link to make the first account.
      </p>
      <p>There is no default password, so only someone who can see the server’s output can do this.</p>
    </Shell>
  );
}

export function SetUp(): ReactNode {
  const token = useLocation().hash.slice(1);
  if (token === '') return <NeedsSetUp />;
  return (
    <Shell title="Set up the dashboard" narrow>
      <span className="caption">Welcome to Tabella</span>
      <h1>Make your account</h1>
      <p>With it you create and run elections, and invite others. It holds no key that can open a ballot.</p>
      <PlainHttpWarning />
      <FirstPassword
        submit="Make the account"
        check={(form) => (textOf(form, 'name').trim() ? [] : [{ field: 'name', message: 'Enter a name.' }])}
        send={(password, form) => call(ACCOUNT_ROUTES.setUp, {}, { token, name: textOf(form, 'name'), password })}
      >
        {(problems) => (
          <Field
            id="name"
            name="name"
            label="Name"
            hint="You sign in with it."
            autoComplete="username"
            maxLength={MAX_NAME_LENGTH}
            error={problems.find(({ field }) => field === 'name')?.message}
          />
        )}
      </FirstPassword>
    </Shell>
  );
}
