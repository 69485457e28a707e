import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { invitationPath, MAX_NAME_LENGTH } from '@tabella/shared/api/account';
import { AccountRole, ROLES } from '@tabella/shared/api/roles';
import { INVITATION_DAYS, TEAM_ROUTES, type Member } from '@tabella/shared/api/team';
import { fail } from '@tabella/shared/refusal';
import { Button, Choice, Field, Notice, useDates } from '../../ui/index.ts';
import { changing, ROLE_WORDS, textOf } from '../account/forms.tsx';
import { call, useAccount } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';

interface Link {
  name: string;
  token: string;
}

const STATES = {
  active: undefined,
  invited: <span className="tag">Invited</span>,
  lapsed: <span className="tag tag-warning">Needs a new link</span>,
  disabled: <span className="tag tag-neutral">Disabled</span>,
};

function RoleChoice({ role }: { role?: AccountRole }): ReactNode {
  return (
    <fieldset className="field">
      <legend>Role</legend>
      {ROLES.map((each) => (
        <Choice key={each} type="radio" name="role" value={each} defaultChecked={each === role}>
          {ROLE_WORDS[each].name}
          <span className="choice-note">{ROLE_WORDS[each].may}</span>
        </Choice>
      ))}
    </fieldset>
  );
}

const roleOf = (form: FormData): AccountRole =>
  AccountRole.safeParse(form.get('role')).data ?? fail('malformed', 'Choose a role.');

function OneTimeLink({ name, token }: Link): ReactNode {
  const link = location.origin + invitationPath(token);
  const [copied, setCopied] = useState(false);
  return (
    <Notice tone="success" role="status">
      <Field
        label={`Give this link to ${name}`}
        hint={`Whoever opens it gets the account. It works once, within ${INVITATION_DAYS} days, and is shown only now.`}
        className="one-time-link"
        value={link}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
      />
      {isSecureContext && (
        <Button variant="secondary" onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}>
          {copied ? 'Copied' : 'Copy the link'}
        </Button>
      )}
    </Notice>
  );
}

function Actions({ member: { name, role, state }, onLink }: { member: Member; onLink(link: Link): void }): ReactNode {
  const own = useAccount().data?.session?.name === name;
  const disabled = state !== 'disabled';
  const verb = disabled ? 'Disable' : 'Enable';
  return (
    <div className="actions" role="group" aria-label={name}>
      <Confirm
        label="Change role"
        variant="link"
        title={`Change the role of ${name}`}
        confirm="Change"
        run={(form) => changing(call(TEAM_ROUTES.setRole, {}, { name, role: roleOf(form) }))}
      >
        <RoleChoice role={role} />
      </Confirm>
      {!own && state !== 'disabled' && (
        <Confirm
          label="New link"
          variant="link"
          title={`Make a new link for ${name}?`}
          confirm="Make a new link"
          danger={state === 'active'}
          run={async () => onLink({ name, ...(await changing(call(TEAM_ROUTES.inviteAgain, {}, { name }))) })}
        >
          <p>Their password, authenticator app, single sign-on and any older link stop working at once.</p>
        </Confirm>
      )}
      <Confirm
        label={verb}
        variant="link"
        title={`${verb} the account of ${name}?`}
        confirm={verb}
        danger={disabled}
        run={() => changing(call(TEAM_ROUTES.setDisabled, {}, { name, disabled }))}
      >
        <p>{disabled ? 'They are signed out at once. The log keeps what they did.' : 'They can sign in as before.'}</p>
      </Confirm>
    </div>
  );
}

export function Members(): ReactNode {
  const query = useQuery({ queryKey: ['team', 'members'], queryFn: () => call(TEAM_ROUTES.members, {}) });
  const [link, setLink] = useState<Link>();
  const date = useDates();
  const invite = async (form: FormData): Promise<void> => {
    const name = textOf(form, 'name').trim() || fail('malformed', 'Enter a name.');
    setLink({ name, ...(await changing(call(TEAM_ROUTES.invite, {}, { name, role: roleOf(form) }))) });
  };
  const details = ({ role, hasAuthenticator, signsOn, lastSignIn }: Member): string =>
    [ROLE_WORDS[role].name, hasAuthenticator && 'authenticator app', signsOn && 'single sign-on']
      .concat(lastSignIn ? `last signed in ${date(lastSignIn)}` : 'never signed in')
      .filter(Boolean)
      .join(' · ');
  return (
    <>
      <p>
        Give each person an account of their own, so that the log can say who did what. Once two officials have signed
        in, whatever can change an outcome takes two, and so does removing one of them. Three are best: work then goes
        on when one is away or has lost their password.
      </p>
      <Failure title="The accounts could not be loaded" error={query.error} />
      <div className="actions">
        <Confirm label="Invite someone" variant="primary" title="Invite someone" confirm="Make the link" run={invite}>
          <Field label="Name" hint="They sign in with it." name="name" autoComplete="off" maxLength={MAX_NAME_LENGTH} />
          <RoleChoice />
        </Confirm>
      </div>
      {link && <OneTimeLink key={link.token} {...link} />}
      <ul className="records" aria-label="Accounts">
        {query.data?.members.map((member) => (
          <li key={member.name}>
            <div>
              <p>
                <strong>
                  <bdi>{member.name}</bdi>
                </strong>{' '}
                {STATES[member.state]}
              </p>
              <p className="muted small">{details(member)}</p>
            </div>
            <Actions member={member} onLink={setLink} />
          </li>
        ))}
      </ul>
    </>
  );
}
