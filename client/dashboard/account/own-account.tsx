import { useState, type ReactNode } from 'react';
import { ACCOUNT_ROUTES, type OwnAccount as Own } from '@tabella/shared/api/account';
import { SIGN_ON_ROUTES } from '@tabella/shared/api/sign-on';
import { fail } from '@tabella/shared/refusal';
import { call, renewSession, useAccount } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';
import { Authenticator } from './authenticator.tsx';
import * as forms from './forms.tsx';

function Password({ own }: { own: Own }): ReactNode {
  const [changed, setChanged] = useState(false);
  const change = async (form: FormData): Promise<void> => {
    const [problem] = forms.passwordProblems(form);
    if (problem) fail('malformed', problem.message);
    const body = { ...forms.proofOf(form), newPassword: forms.textOf(form, 'new-password') };
    renewSession(await call(ACCOUNT_ROUTES.changePassword, {}, body));
    setChanged(true);
  };
  return (
    <section aria-labelledby="password">
      <h2 id="password">Password</h2>
      <p role="status">{changed ? 'Your password is changed.' : 'Changing it signs you out in every other browser.'}</p>
      <Confirm least="observer" label="Change your password" title="Change your password" confirm="Change" run={change}>
        <forms.ProofFields own={own} />
        <forms.NewPasswordFields label="New password" />
      </Confirm>
    </section>
  );
}

function SignOn({ own, provider }: { own: Own; provider: string }): ReactNode {
  const verb = own.signsOn ? 'Disconnect' : 'Connect';
  const run = async (form: FormData): Promise<unknown> =>
    own.signsOn
      ? forms.changing(call(SIGN_ON_ROUTES.disconnect, {}, forms.proofOf(form)))
      : location.assign((await call(SIGN_ON_ROUTES.connect, {}, forms.proofOf(form))).url);
  return (
    <section aria-labelledby="sign-on">
      <h2 id="sign-on">Single sign-on</h2>
      <forms.SignOnFailure />
      <p>
        {own.signsOn && <span className="tag tag-success">Connected</span>}{' '}
        {own.signsOn ? 'You can sign in' : 'Connect your account to sign in'} with <bdi>{provider}</bdi>. That way asks
        for neither this password nor this app.
      </p>
      <Confirm least="observer" label={`${verb} ${provider}`} title={`${verb} ${provider}`} confirm={verb} run={run}>
        <forms.ProofFields own={own} />
      </Confirm>
    </section>
  );
}

export function OwnAccount(): ReactNode {
  const { session, signOn } = useAccount().data ?? {};
  const { data: own, error } = forms.useOwnAccount();
  if (!session || !own) return <Failure title="Your account could not be loaded" error={error} />;
  const role = forms.ROLE_WORDS[session.role];
  return (
    <>
      <p>
        <strong>
          <bdi>{session.name}</bdi>, {role.name.toLowerCase()}.
        </strong>{' '}
        {role.may}
      </p>
      {own.hasPassword ? (
        <>
          <Password own={own} />
          <Authenticator own={own} name={session.name} />
          {signOn && <SignOn own={own} provider={signOn} />}
        </>
      ) : (
        <p>
          You sign in with <bdi>{signOn}</bdi>, and have no password here. For one, ask an administrator for a new link.
        </p>
      )}
    </>
  );
}
