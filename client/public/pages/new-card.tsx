/** For a voter who has lost their card: first the request, then, through the emailed link, its confirmation. */
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { CARD_REQUEST_ROUTES } from '@tabella/shared/api/mail';
import type { RefusalCode } from '@tabella/shared/refusal';
import { Button, Field, Notice, useLanguages } from '../../ui/index.ts';
import { useElection } from '../election-frame.tsx';
import { Trouble, Waiting } from '../parts.tsx';
import { refusalOf } from '../refusal-of.ts';
import { server } from '../server.ts';
import { useNewCardT } from '../wording.ts';

const REASONS: Partial<Record<RefusalCode, 'hasVoted' | 'stale' | 'closed' | 'notOffered' | 'tooMany'>> = {
  'already-voted': 'hasVoted',
  'not-found': 'stale',
  malformed: 'stale',
  closed: 'closed',
  forbidden: 'notOffered',
  'rate-limited': 'tooMany',
};

function Refused({ error }: { error: Error | null }): ReactNode {
  const t = useNewCardT();
  return error && <Notice tone="error" role="alert" title={t(REASONS[refusalOf(error).refused] ?? 'failed')} />;
}

function Ask({ election }: { election: string }): ReactNode {
  const t = useNewCardT();
  const { screen: language } = useLanguages();
  const [isMistyped, setMistyped] = useState(false);
  const ask = useMutation({
    mutationFn: (email: string) => server(CARD_REQUEST_ROUTES.ask, { election }, { email, language }),
  });
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const { data } = CARD_REQUEST_ROUTES.ask.body.shape.email.safeParse(
      String(new FormData(event.currentTarget).get('email')).trim(),
    );
    setMistyped(data === undefined);
    if (data) ask.mutate(data);
    else ask.reset();
  };
  return (
    <form noValidate onSubmit={submit}>
      <p>{t('how')}</p>
      <Field
        label={t('email')}
        name="email"
        inputMode="email"
        autoComplete="email"
        autoCapitalize="none"
        spellCheck={false}
        error={isMistyped ? t('mistyped') : undefined}
      />
      <div className="actions">
        <Button type="submit" busy={ask.isPending}>
          {t('ask')}
        </Button>
      </div>
      <Refused error={ask.error} />
      <div role="status">
        {ask.isSuccess && (
          <Notice title={t('askedTitle')}>
            <p>{t('asked')}</p>
          </Notice>
        )}
      </div>
    </form>
  );
}

/** It takes a press of the button, since mail filters open links. */
function Confirm({ election, token }: { election: string; token: string }): ReactNode {
  const t = useNewCardT();
  const navigate = useNavigate();
  const confirm = useMutation({ mutationFn: () => server(CARD_REQUEST_ROUTES.confirm, { election }, { token }) });
  return (
    <>
      {!confirm.isSuccess && (
        <>
          <p>{t('effect')}</p>
          <div className="actions">
            <Button busy={confirm.isPending} onClick={() => confirm.mutate()}>
              {t('confirm')}
            </Button>
            {confirm.isError && (
              <Button variant="link" onClick={() => navigate({ hash: '' }, { replace: true })}>
                {t('askAgain')}
              </Button>
            )}
          </div>
        </>
      )}
      <Refused error={confirm.error} />
      <div role="status">
        {confirm.isSuccess && (
          <Notice tone="success" title={t('confirmedTitle')}>
            <p>{t('confirmed')}</p>
          </Notice>
        )}
      </div>
    </>
  );
}

export function NewCard(): ReactNode {
  const t = useNewCardT();
  const { id: election, closedAt } = useElection().status;
  const token = useLocation().hash.slice(1);
  const { data, error, refetch } = useQuery({
    queryKey: ['card-requests', election],
    queryFn: () => server(CARD_REQUEST_ROUTES.offered, { election }),
  });
  const content = (): ReactNode => {
    if (closedAt) return <p>{t('closed')}</p>;
    if (!data) return error ? <Trouble error={error} retry={refetch} /> : <Waiting />;
    if (!data.offered) return <p>{t('notOffered')}</p>;
    return token ? <Confirm key={token} election={election} token={token} /> : <Ask election={election} />;
  };
  return (
    <div className="prose">
      <h2>{t('title')}</h2>
      {content()}
    </div>
  );
}
