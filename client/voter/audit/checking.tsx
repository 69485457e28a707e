/** The checking page, for a voter's second device. */
import { useCallback, useEffect, useState, type FormEvent, type ReactNode } from 'react';
import type { AuditedBallot, CheckedBallot } from '@tabella/shared/casting/cast-or-audit/second-device';
import { attempt } from '@tabella/shared/crypto/attempt';
import { useAuditT, useT } from '../../texts/voter.ts';
import { Button, ElectionText, ErrorSummary, Field } from '../../ui/index.ts';
import { address } from '../address.ts';
import { useAnswer } from '../answer.ts';
import type { Booth } from '../booth.ts';
import { Grouped } from '../codes.tsx';
import { isFailure, type Failure } from '../failure.ts';
import { Frame, InElection, useElection } from '../frame.tsx';
import { WaitingPage } from '../pages/problems.tsx';
import { AuditedPage, CheckFailedPage, FoundPage } from './findings.tsx';
import { subjectIn, type Subject } from './links.ts';

type Task =
  { readonly tracker: string; readonly lookUp?: boolean } | { readonly audit: string; readonly noted?: string };

/** A phone opens each scanned code in a new tab, so the tracker waits for its audit in the browser's storage. */
const NOTED = `tabella.noted-tracker/${address.electionId}`;

function taskFor(subject: Subject): Task {
  if ('tracker' in subject) {
    attempt(() => localStorage.setItem(NOTED, subject.tracker));
    return subject;
  }
  const noted = attempt(() => localStorage.getItem(NOTED)) ?? undefined;
  attempt(() => localStorage.removeItem(NOTED));
  return { ...subject, noted };
}

/** An audit link holds choices, so it leaves the address at once. A tracker stays, and so survives a reload. */
function taskInAddress(): Task | undefined {
  const subject = subjectIn(location.hash);
  if (subject && 'audit' in subject) history.replaceState(null, '', location.pathname + location.search);
  return subject && taskFor(subject);
}

const firstTask = address.checking ? taskInAddress() : undefined;

function AskPage({ onSubject }: { onSubject: (subject: Subject) => void }): ReactNode {
  const t = useAuditT();
  const [text, setText] = useState('');
  const [refusals, setRefusals] = useState(0);
  const error = refusals > 0 ? t('check.neither') : undefined;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const subject = subjectIn(text);
    if (subject) onSubject(subject);
    else setRefusals(refusals + 1);
  };
  return (
    <Frame title={t('check.title')} view="check" cover>
      <form onSubmit={submit} noValidate>
        <ErrorSummary key={refusals} problems={error ? [{ message: error, field: 'subject' }] : []} />
        <ElectionText as="p" className="caption" text={useElection().manifest.title} />
        <h1>{t('check.title')}</h1>
        <p className="lead">{t('check.intro')}</p>
        <Field
          id="subject"
          label={t('check.label')}
          hint={t('check.hint')}
          error={error}
          value={text}
          onChange={(event) => setText(event.target.value)}
          dir="ltr"
          autoComplete="off"
          autoCorrect="off"
          autoCapitalize="off"
          spellCheck={false}
        />
        <div className="actions">
          <Button type="submit">{t('check.submit')}</Button>
        </div>
      </form>
    </Frame>
  );
}

/** It asks the server nothing yet: the voter has still to decide. */
function NotedPage({ tracker, onLookUp }: { tracker: string; onLookUp: () => void }): ReactNode {
  const [t, common] = [useAuditT(), useT()];
  return (
    <Frame title={t('check.notedTitle')} view={`noted ${tracker}`} cover>
      <ElectionText as="p" className="caption" text={useElection().manifest.title} />
      <h1>{t('check.notedTitle')}</h1>
      <p className="lead">{t('check.noted')}</p>
      <p className="inset shown-tracker">
        <span className="caption">{common('receipt.tracker')}</span> <Grouped value={tracker} />
      </p>
      <div className="actions">
        <Button onClick={onLookUp}>{t('check.lookUp')}</Button>
      </div>
    </Frame>
  );
}

/** The ballot is cast, so no audit of it follows, and the next one on this device is another voter's. */
async function lookUp(booth: Booth, tracker: string): Promise<CheckedBallot | Failure> {
  const found = await booth.lookUpBallot(address.electionId, tracker);
  if (!isFailure(found)) attempt(() => localStorage.getItem(NOTED) === tracker && localStorage.removeItem(NOTED));
  return found;
}

function Finding({ booth, task, onAnother }: { booth: Booth; task: Task; onAnother: () => void }): ReactNode {
  const { electionId } = address;
  const request = useCallback(
    () => ('audit' in task ? booth.auditBallot(electionId, task.audit) : lookUp(booth, task.tracker)),
    [booth, electionId, task],
  );
  const [answer, retry] = useAnswer<AuditedBallot | CheckedBallot>(request);
  if (answer === undefined) return <WaitingPage what="checking" />;
  if (isFailure(answer)) {
    return <CheckFailedPage failure={answer} lookedUp={'tracker' in task} onRetry={retry} onAnother={onAnother} />;
  }
  return (
    <InElection election={{ ...answer, closesAt: answer.manifest.closesAt }}>
      {'contests' in answer ? (
        <AuditedPage ballot={answer} noted={'audit' in task ? task.noted : undefined} onAnother={onAnother} />
      ) : (
        <FoundPage ballot={answer} onAnother={onAnother} />
      )}
    </InElection>
  );
}

export function Checking({ booth }: { booth: Booth }): ReactNode {
  const [task, setTask] = useState(firstTask);
  useEffect(() => {
    const follow = (): void => setTask(taskInAddress());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  if (!task) return <AskPage onSubject={(subject) => setTask(taskFor(subject))} />;
  if ('tracker' in task && !task.lookUp) {
    return <NotedPage tracker={task.tracker} onLookUp={() => setTask({ ...task, lookUp: true })} />;
  }
  return <Finding key={JSON.stringify(task)} booth={booth} task={task} onAnother={() => setTask(undefined)} />;
}
