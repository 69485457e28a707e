import { useMemo, useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import type { ElectionStatus } from '@tabella/shared/board/status';
import { present } from '@tabella/shared/lists';
import { Button, ElectionText, ErrorSummary, type Problem } from '../../ui/index.ts';
import { call, refusedAs, useAction, useOversight } from '../api.ts';
import { Pending, Shell } from '../parts/shell.tsx';
import { electionPath } from '../paths.ts';
import { RollInput, useRoll } from '../roll/roll-input.tsx';

function Form({ status }: { status: ElectionStatus }): ReactNode {
  const navigate = useNavigate();
  const definition = useMemo(() => ({ ...status.manifest, version: 1 as const }), [status.manifest]);
  const roll = useRoll(definition);
  const [tried, setTried] = useState({ times: 0, problems: [] as readonly Problem[] });
  const add = useAction(() => {
    const { nonce, voters } = present(roll.checked, 'a checked roll');
    const change = { id: `late-${nonce}`, add: voters, replace: [], revoke: [] };
    return call(OFFICIAL_ROUTES.changeRoll, { election: status.id }, change);
  });
  const submit = (): void => {
    setTried({ times: tried.times + 1, problems: roll.problems });
    const back = (): unknown => navigate(electionPath(status.id), { replace: true });
    // A request for a second official shows on the election's page.
    if (roll.checked)
      add.mutate(undefined, {
        onSuccess: back,
        onError: (error) => refusedAs(error, 'awaits-second-official') && back(),
      });
    else add.reset();
  };
  return (
    <div className="prose">
      <ElectionText className="caption" text={status.title} />
      <h1>Add late voters</h1>
      <p className="lead">List only the new voters. Each gets a card, which you then deliver like the others.</p>
      <h2 className="visually-hidden">The new voters</h2>
      <RollInput roll={roll} showErrors={tried.problems.length > 0} />
      <ErrorSummary
        key={tried.times}
        problems={add.error ? [{ message: add.error.message }] : roll.checked ? [] : tried.problems}
      />
      <div className="actions">
        <Button busy={add.isPending} onClick={submit}>
          Add these voters
        </Button>
        <Link to={electionPath(status.id)}>Cancel</Link>
      </div>
    </div>
  );
}

export function LateVoters(): ReactNode {
  const query = useOversight(useParams().election ?? '');
  if (!query.data) return <Pending query={query} />;
  return (
    <Shell title="Add late voters">
      <Form status={query.data.status} />
    </Shell>
  );
}
