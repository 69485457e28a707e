/** From a counted election to the archive. */
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { OFFICE_ROUTES, type ClosingStatus } from '@tabella/shared/api/office';
import { pathOf } from '@tabella/shared/api/route';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { contestsAwaitingPaper } from '@tabella/shared/election/paper-votes';
import { fail } from '@tabella/shared/refusal';
import { Button, Choice, Notice, useDates } from '../../ui/index.ts';
import { call, useAction, useMay } from '../api.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Failure } from '../parts/shell.tsx';
import { takesPaper, UncountedVoters, useTitles, Version1Paper } from './paper.tsx';
import { PaperStep, UncountedEnvelopes } from './paper-step.tsx';
import { countedContests, isTied, openWriteIns } from './rulings.tsx';
import { Verification } from './verification.tsx';
import './after.css';

export function useStanding(election: string): UseQueryResult<ClosingStatus> {
  return useQuery({
    queryKey: ['elections', election, 'standing'],
    queryFn: () => call(OFFICE_ROUTES.standing, { election }),
    refetchInterval: ({ state }) => (state.data?.verification?.outcome === null ? 700 : 15_000),
  });
}

function ClosingStep({ title, done, children }: { title: string; done: boolean; children: ReactNode }): ReactNode {
  return (
    <li data-done={done || undefined}>
      <h3>
        {title}
        {done && <span className="visually-hidden"> (done)</span>}
      </h3>
      {children}
    </li>
  );
}

/** Paper is allowed, and none is recorded: either none came, or its envelopes still lie unopened. */
const paperIsUntouched = ({ manifest, envelopes, result }: ElectionStatus): boolean =>
  manifest.version > 1 &&
  manifest.paper !== undefined &&
  envelopes.length === 0 &&
  !result?.rulings.some(({ type }) => type === 'paper');

function Publish({ status }: { status: ElectionStatus }): ReactNode {
  const titles = useTitles(status);
  const contests = countedContests(status);
  const tied = contests.filter(isTied).map(({ contest }) => contest.id);
  const unruled = contests.filter((each) => openWriteIns(each) > 0).map(({ contest }) => contest.id);
  const rulings = status.result?.rulings.length ?? 0;
  const publish = async (form: FormData): Promise<unknown> =>
    paperIsUntouched(status) && !form.has('no-paper')
      ? fail('malformed', 'Tick that no paper ballots came in, or go back and check their envelopes.')
      : call(OFFICE_ROUTES.publish, { election: status.id }, { rulings });
  return (
    <Confirm
      label="Publish the result"
      variant="primary"
      title="Publish the result as final?"
      confirm="Yes, publish it"
      run={publish}
    >
      {status.manifest.version === 1 && status.result && <UncountedVoters status={status} result={status.result} />}
      {status.result && <UncountedEnvelopes status={status} result={status.result} />}
      {paperIsUntouched(status) && (
        <Notice tone="warning" title="No paper vote is in this result">
          <p>If ballots came by post, go back and check their envelopes first.</p>
          <Choice type="checkbox" name="no-paper">
            No paper ballots came in
          </Choice>
        </Notice>
      )}
      {tied.length > 0 && (
        <Notice tone="warning" title="A tie is still open">
          <p>
            The result of {titles(tied)} will say for good that it ended in a tie. That is right only if a run-off, or a
            decision outside Tabella, will settle it.
          </p>
        </Notice>
      )}
      {unruled.length > 0 && (
        <Notice tone="warning" title="Some write-ins have no ruling">
          <p>In {titles(unruled)}, each of those spellings will count for good as a person of its own.</p>
        </Notice>
      )}
      <p>
        This goes on the public board. <strong>No lot, ruling, envelope or paper vote can follow it.</strong>
      </p>
    </Confirm>
  );
}

export function Archive({ election, archived }: { election: string; archived: boolean }): ReactNode {
  const change = useAction(() => call(OFFICE_ROUTES.archive, { election }, { archived: !archived }));
  return (
    <>
      <p role="status">
        {archived ? 'This election is in the archive.' : 'Archiving moves the election out of your list.'} Its public
        page and record stay where they are.
      </p>
      <Failure title="Nothing was changed" error={change.error} />
      <Button variant={archived ? 'link' : 'secondary'} busy={change.isPending} onClick={() => change.mutate()}>
        {archived ? 'Take it out of the archive' : 'Archive the election'}
      </Button>
    </>
  );
}

export function ClosingSteps({ status }: { status: ElectionStatus }): ReactNode {
  const { id: election, publishedAt, manifest, result } = status;
  const titles = useTitles(status);
  const date = useDates(manifest.timeZone);
  const mayAct = useMay('official');
  const { data: standing, error } = useStanding(election);
  if (!standing) return <Failure title="The next steps could not be loaded" error={error} />;
  const { verification, archived } = standing;
  const outcome = verification?.outcome;
  const awaited = result ? contestsAwaitingPaper(manifest, result, status.envelopes) : [];
  return (
    <ol className="closing-steps">
      {mayAct && result && takesPaper(status) && (
        <ClosingStep
          title="Paper ballots"
          done={publishedAt !== null || (manifest.version > 1 && awaited.length === 0 && !paperIsUntouched(status))}
        >
          {manifest.version > 1 ? (
            <PaperStep {...{ status, result }} />
          ) : (
            !publishedAt && <Version1Paper {...{ status, result }} />
          )}
        </ClosingStep>
      )}
      <ClosingStep title="The check" done={outcome?.ok ?? false}>
        <Verification election={election} timeZone={manifest.timeZone} run={verification} />
      </ClosingStep>
      <ClosingStep title="Publication" done={publishedAt !== null}>
        <p>
          {publishedAt
            ? `Published as final on ${date(publishedAt)}, on the `
            : 'Until you publish it, the result is marked as provisional on the '}
          <a href={`/e/${election}`}>public page</a>.{!publishedAt && !outcome?.ok && ' The check must pass first.'}
        </p>
        {awaited.length > 0 && (
          <p>Publishing waits for the paper figures of {titles(awaited)}, even if all are zero.</p>
        )}
        {mayAct && !publishedAt && outcome?.ok && awaited.length === 0 && <Publish status={status} />}
      </ClosingStep>
      <ClosingStep title="The report" done={false}>
        <p>
          For your minutes: the result, the fingerprint and what the check found.
          {!outcome && ' It is ready after the check.'}
        </p>
        {outcome && (
          <a
            className={publishedAt ? 'button' : 'button button-secondary'}
            href={pathOf(OFFICE_ROUTES.report, { election })}
            download
          >
            Download the report (PDF)
          </a>
        )}
      </ClosingStep>
      {mayAct && (
        <ClosingStep title="The archive" done={archived}>
          <p>
            Once the result can no longer be disputed, erase the roll under <a href="#personal-data">Personal data</a>.
          </p>
          <Archive election={election} archived={archived} />
        </ClosingStep>
      )}
    </ol>
  );
}
