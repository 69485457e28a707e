import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import {
  CARD_PROVIDER_ROUTES,
  RollColumn,
  type CardProvider,
  type CardSignOnSettings,
  type NewCardProvider,
} from '@tabella/shared/api/card-sign-on-settings';
import { departureTo, redeem, TRIAL } from '@tabella/shared/casting/link/sign-on';
import { systemRandom } from '@tabella/shared/crypto/random';
import { fail } from '@tabella/shared/refusal';
import { Button, Choice, ErrorSummary, Field, Notice } from '../../ui/index.ts';
import { leaveForProvider, takeArrival, type Arrival } from '../../ui/sign-on-trip.ts';
import { changing, textOf } from '../account/forms.tsx';
import { call, wasAsked } from '../api.ts';
import { Asked } from '../parts/asked.tsx';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';

const COLUMN_WORDS: Record<RollColumn, string> = { email: 'email address', id: 'id' };

function providerOf(form: FormData): NewCardProvider {
  const filled = (name: string, what: string): string =>
    textOf(form, name).trim() || fail('malformed', `Enter ${what}.`);
  return {
    issuer: filled('issuer', 'the issuer'),
    clientId: filled('clientId', 'the client id'),
    clientSecret: textOf(form, 'clientSecret').trim() || undefined,
    voterClaim: filled('voterClaim', 'the claim that names a voter'),
    rollColumn: RollColumn.parse(form.get('rollColumn')),
  };
}

function Form({ provider, onSaved }: { provider: CardProvider | null; onSaved: () => void }): ReactNode {
  const save = useMutation({
    mutationFn: async (form: FormData) => changing(call(CARD_PROVIDER_ROUTES.set, {}, { provider: providerOf(form) })),
    onSuccess: onSaved,
  });
  const field = (name: keyof CardProvider, otherwise = '') => ({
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
      <Field label="Issuer" hint="Such as https://login.example.org." type="url" {...field('issuer')} />
      <Field label="Client id" hint="Not the one under Single sign-on." {...field('clientId')} />
      <Field
        label="Client secret"
        hint={provider && 'Leave it empty to keep the one that is stored.'}
        name="clientSecret"
        type="password"
        autoComplete="new-password"
      />
      <Field
        label="Claim that names a voter"
        hint="Choose one that people cannot change themselves. With email, the provider must mark the address as verified."
        {...field('voterClaim', 'email')}
      />
      <fieldset>
        <legend>What that claim equals on the roll</legend>
        {RollColumn.options.map((column) => (
          <Choice
            key={column}
            type="radio"
            name="rollColumn"
            value={column}
            defaultChecked={column === (provider?.rollColumn ?? 'email')}
          >
            The voter’s {COLUMN_WORDS[column]}
          </Choice>
        ))}
      </fieldset>
      {provider && <p>Elections that exist keep the settings that they were made with, except for a new secret.</p>}
      <p role="status">{save.isSuccess && provider && 'Saved.'}</p>
      <div className="actions">
        <Button type="submit" variant={provider ? 'secondary' : 'primary'} busy={save.isPending}>
          Check and save
        </Button>
      </div>
    </form>
  );
}

async function accountAfter({ secret, query }: Arrival, { voterClaim }: CardProvider): Promise<string> {
  if (secret === null) fail('malformed', `The trial began at another address. Try again here, at ${location.origin}.`);
  const result = await changing(
    redeem(TRIAL, secret, query, (answer) => call(CARD_PROVIDER_ROUTES.finishTrial, {}, answer)),
  );
  const lacking = voterClaim === 'email' ? 'no email address that it marks as verified' : `no claim “${voterClaim}”`;
  return result.is === 'known'
    ? result.account
    : fail('malformed', `The provider gave ${lacking}. Ask its administrator to add it, or choose another claim.`);
}

function Trial({ provider, tried }: { provider: CardProvider; tried: boolean }): ReactNode {
  const finish = useMutation({ mutationFn: (arrival: Arrival) => accountAfter(arrival, provider) });
  const begin = useMutation({
    mutationFn: async () =>
      leaveForProvider(departureTo((await call(CARD_PROVIDER_ROUTES.beginTrial, {})).url, TRIAL, systemRandom)),
  });
  const { mutate } = finish;
  useEffect(() => {
    const arrival = takeArrival();
    if (arrival) mutate(arrival);
  }, [mutate]);
  const error = begin.error ?? finish.error;
  return (
    <>
      <h2>Try it</h2>
      <ErrorSummary key={begin.submittedAt} problems={error ? [{ message: error.message }] : []} />
      {finish.data && tried ? (
        <Notice tone="success" role="status" title="It works">
          <p>
            The provider knows you as <strong>{finish.data}</strong>. On a roll, your{' '}
            {COLUMN_WORDS[provider.rollColumn]} would have to be just that.
          </p>
        </Notice>
      ) : (
        <p>
          {tried
            ? 'These settings have been tried, and new elections can use them.'
            : 'Sign in once as a voter would. Until then no election can use these settings, since it could not change them later.'}
        </p>
      )}
      <div className="actions">
        <Button
          variant={tried ? 'secondary' : 'primary'}
          busy={begin.isPending || finish.isPending}
          onClick={() => begin.mutate()}
        >
          Try signing in
        </Button>
      </div>
    </>
  );
}

function Settings({ provider, tried, redirectAddress, officialsMaySet }: CardSignOnSettings): ReactNode {
  // What a trial showed no longer holds once the settings have changed.
  const [saves, setSaves] = useState(0);
  return (
    <>
      {provider && <Trial key={saves} provider={provider} tried={tried} />}
      <h2>Your provider</h2>
      <p>
        Have its administrator register a web application for voting only, with the redirect address{' '}
        <code>{redirectAddress}</code>.
      </p>
      {officialsMaySet ? (
        <Form provider={provider} onSaved={() => setSaves(saves + 1)} />
      ) : (
        <p>
          The registrar runs on a machine of its own. Its operator enters the provider there, with{' '}
          <code>tabella registrar sign-on set</code>.{' '}
          {provider
            ? `It is now ${provider.issuer}, with the client ${provider.clientId} and the claim ${provider.voterClaim}.`
            : 'None is set yet.'}
        </p>
      )}
      {officialsMaySet && provider && (
        <Confirm
          label="Turn voting by sign-on off"
          variant="link"
          title="Turn voting by sign-on off?"
          confirm="Turn off"
          danger
          run={() => changing(call(CARD_PROVIDER_ROUTES.set, {}, { provider: null }))}
        >
          <p>No new election can then use it. Elections that exist go on as before.</p>
        </Confirm>
      )}
    </>
  );
}

export function CardSignOnSettingsPage(): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['team', 'card-sign-on'],
    queryFn: () => call(CARD_PROVIDER_ROUTES.settings, {}),
  });
  return (
    <>
      <p>
        Voters can sign in with their account at your organisation, and then need no link and no letter. That takes an
        OpenID Connect provider. Whoever runs it could vote in anyone’s name.
      </p>
      <Failure title="The settings could not be loaded" error={error} />
      {data && <Settings {...data} />}
    </>
  );
}
