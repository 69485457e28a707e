import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { callbackAddress, SIGN_ON_ROUTES, type Provider } from '@tabella/shared/api/sign-on';
import { fail } from '@tabella/shared/refusal';
import { Button, ErrorSummary, Field } from '../../ui/index.ts';
import { changing, textOf } from '../account/forms.tsx';
import { call, wasAsked } from '../api.ts';
import { Asked } from '../parts/asked.tsx';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';

function settingsOf(form: FormData): Provider & { clientSecret: string | undefined } {
  const filled = (name: string, what: string): string =>
    textOf(form, name).trim() || fail('malformed', `Enter ${what}.`);
  return {
    name: filled('name', 'the name on the button'),
    issuer: filled('issuer', 'the issuer'),
    clientId: filled('clientId', 'the client id'),
    clientSecret: textOf(form, 'clientSecret').trim() || undefined,
    voterClaim: filled('voterClaim', 'the claim that names a voter'),
    origin: location.origin,
  };
}

function Form({ provider }: { provider: Provider | null }): ReactNode {
  const save = useMutation({
    mutationFn: async (form: FormData) => changing(call(SIGN_ON_ROUTES.setProvider, {}, settingsOf(form))),
  });
  const field = (name: keyof Provider, otherwise = '') => ({
    name,
    defaultValue: provider?.[name] ?? otherwise,
    autoComplete: 'off',
    spellCheck: false,
  });
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (!save.isPending) save.mutate(new FormData(event.currentTarget));
      }}
    >
      {save.error && wasAsked(save.error) ? (
        <Asked error={save.error} />
      ) : (
        <ErrorSummary key={save.submittedAt} problems={save.error ? [{ message: save.error.message }] : []} />
      )}
      <Field label="Name on the button" hint="What your people call it, such as Campus login." {...field('name')} />
      <Field
        label="Issuer"
        hint={provider ? 'Changing it disconnects every account.' : 'Such as https://login.example.org.'}
        type="url"
        {...field('issuer')}
      />
      <Field label="Client id" {...field('clientId')} />
      <Field
        label="Client secret"
        hint={provider && 'Leave it empty to keep the one that is stored.'}
        name="clientSecret"
        type="password"
        autoComplete="new-password"
      />
      <Field
        label="Claim that names a voter"
        hint="It must equal the voter’s id or email address on the roll. Choose one that people cannot change themselves."
        {...field('voterClaim', 'email')}
      />
      <p role="status">{save.isSuccess && provider && 'Saved. To try it, connect it under Your account.'}</p>
      <div className="actions">
        <Button type="submit" busy={save.isPending}>
          Check and save
        </Button>
      </div>
    </form>
  );
}

export function SignOnSettings(): ReactNode {
  const { data, error } = useQuery({ queryKey: ['team', 'sign-on'], queryFn: () => call(SIGN_ON_ROUTES.provider, {}) });
  return (
    <>
      <p>
        With your organisation’s OpenID Connect provider, officials can sign in without a password of their own, and an
        election can ask voters to sign in as well as to have their card.
      </p>
      <p>
        Have its administrator register Tabella as a web application with the redirect address{' '}
        <code>{callbackAddress(location.origin)}</code>, and give you the values below.
      </p>
      <Failure title="The settings could not be loaded" error={error} />
      {data && <Form provider={data.provider} />}
      {data?.provider && (
        <Confirm
          label="Turn single sign-on off"
          variant="link"
          title="Turn single sign-on off?"
          confirm="Turn off"
          danger
          run={() => changing(call(SIGN_ON_ROUTES.removeProvider, {}, {}))}
        >
          <p>Every account is disconnected. Those that have no password will need a new link.</p>
        </Confirm>
      )}
    </>
  );
}
