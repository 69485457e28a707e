/** How a member names a proxy: the proxy shows a code, and the member types it. */
import { useState, type FormEvent, type ReactNode } from 'react';
import type { NamingObstacle, ProxyAnswers } from '@tabella/shared/election/proxy-messages';
import { CODE_LENGTHS, formatCode, readCode, type CodeProblem } from '@tabella/shared/election/typed-codes';
import { useT } from '../../texts/voter.ts';
import { Button, ErrorSummary, Field } from '../../ui/index.ts';
import type { Booth } from '../booth.ts';
import { isFailure, type Failure } from '../failure.ts';
import { Emphasised, Frame, useElection } from '../frame.tsx';
import { isolated, UnderWayPage, useBrowserBack, useFailureText, useProxyT } from './parts.tsx';

export function OwnCodePage({
  code,
  onBack,
  onList,
}: {
  code: string;
  onBack: () => void;
  onList: () => void;
}): ReactNode {
  const t = useProxyT();
  const count = useElection().manifest.proxies?.cap ?? 0;
  useBrowserBack(onBack);
  return (
    <Frame title={t('code.title')} view="proxy-code" onBack={onBack}>
      <h1>{t('code.title')}</h1>
      <p className="lead">{t('code.lead')}</p>
      <Field
        className="code-input code-input-proxy"
        label={t('code.label')}
        value={formatCode(code)}
        readOnly
        dir="ltr"
        onFocus={(event) => event.target.select()}
      />
      <p>{t('code.how')}</p>
      <p>{t('code.cap', { count })}</p>
      <div className="actions">
        <Button onClick={onList}>{t('banner.all')}</Button>
      </div>
    </Frame>
  );
}

const TAKING_BACK = {
  'until-close': 'name.backUntilClose',
  'until-vote': 'name.backUntilVote',
  'by-organisers': 'name.backByOrganisers',
} as const;

type Problem = CodeProblem | Failure | NamingObstacle;
type Stage = Exclude<ProxyAnswers['find'], { is: 'refused' }>;

function useProblemText(): (problem: Problem) => string {
  const [t, common, failureText] = [useProxyT(), useT(), useFailureText()];
  return (problem) => {
    if (typeof problem === 'string') return t(`obstacle.${problem}`);
    return isFailure(problem) ? failureText(problem) : common(`typed.${problem.problem}`, { ...problem });
  };
}

export function Naming({ booth, onBack }: { booth: Booth; onBack: () => void }): ReactNode {
  const [t, common, problemText] = [useProxyT(), useT(), useProblemText()];
  const [code, setCode] = useState('');
  const [busy, setBusy] = useState(false);
  const [{ stage, problem, attempts }, setOutcome] = useState<{ stage?: Stage; problem?: Problem; attempts: number }>({
    attempts: 0,
  });
  // Once the proxy is named, there is no ballot to go back to.
  useBrowserBack(() => stage?.is !== 'named' && onBack());

  async function ask(request: (code: string) => Promise<ProxyAnswers['find'] | Failure>): Promise<void> {
    const read = readCode('proxy', code);
    if (typeof read !== 'string') return setOutcome({ problem: read, attempts: attempts + 1 });
    setBusy(true);
    const answer = await request(read);
    const next = isFailure(answer)
      ? { stage, problem: answer }
      : answer.is === 'refused'
        ? { problem: answer.obstacle }
        : { stage: answer };
    setOutcome({ ...next, attempts: attempts + 1 });
    setBusy(false);
  }
  const find = (): void => void ask((read) => booth.findProxy(read));
  const message = problem && problemText(problem);

  if (stage?.is === 'named' && !stage.settled) return <UnderWayPage busy={busy} onCheck={find} />;
  if (stage?.is === 'named')
    return (
      <Frame title={t('name.doneTitle', isolated(stage.proxy))} view="named">
        <h1>{t('name.doneTitle', isolated(stage.proxy))}</h1>
        <p className="lead">
          <Emphasised text={t('name.done')} />
        </p>
        <p>{t(TAKING_BACK[stage.takeBack])}</p>
      </Frame>
    );
  if (stage)
    return (
      <Frame
        title={t('name.confirmTitle', isolated(stage.proxy))}
        view="confirm-proxy"
        onBack={() => setOutcome({ attempts })}
        uncast
      >
        <ErrorSummary key={attempts} problems={message ? [{ message }] : []} />
        <h1>{t('name.confirmTitle', isolated(stage.proxy))}</h1>
        <p className="lead">{t('name.effect', isolated(stage.proxy))}</p>
        <p>{t(TAKING_BACK[stage.takeBack])}</p>
        <div className="actions">
          <Button busy={busy} onClick={() => void ask((read) => booth.nameProxy(read))}>
            {t('name.confirm')}
          </Button>
          {!busy && (
            <Button variant="secondary" onClick={onBack}>
              {t('name.cancel')}
            </Button>
          )}
        </div>
      </Frame>
    );

  const field = isFailure(problem) ? undefined : 'proxy-code';
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!busy) find();
  };
  return (
    <Frame title={t('name.title')} view="name-proxy" onBack={onBack} uncast>
      <form onSubmit={submit} noValidate>
        <ErrorSummary key={attempts} problems={message ? [{ message, field }] : []} />
        <h1>{t('name.title')}</h1>
        <p className="lead">{t('name.lead')}</p>
        <Field
          id="proxy-code"
          className="code-input code-input-proxy"
          label={t('name.label')}
          hint={common('typed.hint', { length: CODE_LENGTHS.proxy })}
          error={field && message}
          value={code}
          onChange={(event) => setCode(event.target.value)}
          {...{ dir: 'ltr', autoComplete: 'off', autoCorrect: 'off', autoCapitalize: 'characters', spellCheck: false }}
        />
        <div className="actions">
          <Button type="submit" busy={busy}>
            {t('name.continue')}
          </Button>
        </div>
        <p className="muted">{t('name.organisers')}</p>
      </form>
    </Frame>
  );
}
